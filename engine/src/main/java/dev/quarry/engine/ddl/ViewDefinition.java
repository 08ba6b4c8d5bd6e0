package dev.quarry.engine.ddl;

import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.View;
import dev.quarry.parser.ParserOptions;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.planner.Planner;
import dev.quarry.planner.bind.ViewBinder;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Turns CREATE VIEW into a view. */
final class ViewDefinition {
  private ViewDefinition() {}

  static View define(
      Ddl.CreateView statement, Database database, Schema schema, DdlContext context) {
    checkReadsAlikeInEveryMode(statement.queryText(), context.parserOptions());
    List<ResultColumn> columns =
        Planner.describe(statement.query(), context.session().planning(schema));
    List<String> names = statement.columns().isEmpty() ? labels(columns) : statement.columns();
    if (names.size() != columns.size()) {
      throw new SqlException(ErrorCode.VIEW_WRONG_LIST);
    }
    Names.checkColumns(names);
    String queryDatabase = Objects.requireNonNullElse(context.database(), database.name());
    View view =
        new View(
            database.name(),
            statement.name().name(),
            statement.queryText(),
            queryDatabase,
            names,
            View.Algorithm.valueOf(statement.algorithm()),
            View.CheckOption.valueOf(statement.checkOption()));
    if (view.checkOption() != View.CheckOption.NONE
        && !ViewBinder.isUpdatable(view, context.session().planning(schema))) {
      throw new SqlException(ErrorCode.VIEW_CHECK_ON_NON_UPDATABLE, view.database(), view.name());
    }
    return view;
  }

  /** The query is kept as it was written, and is read back under the default sql_mode. */
  private static void checkReadsAlikeInEveryMode(String query, ParserOptions options) {
    if ((options.ansiQuotes() && query.contains("\""))
        || (options.noBackslashEscapes() && query.contains("\\"))
        || (options.pipesAsConcat() && query.contains("||"))) {
      throw SqlException.notSupported("views whose meaning depends on sql_mode");
    }
  }

  /** The text of an expression may not do as a column's name. */
  private static List<String> labels(List<ResultColumn> columns) {
    List<String> labels = new ArrayList<>();
    for (ResultColumn column : columns) {
      labels.add(
          Names.isValid(column.label()) ? column.label() : "Name_exp_" + (labels.size() + 1));
    }
    return labels;
  }
}
