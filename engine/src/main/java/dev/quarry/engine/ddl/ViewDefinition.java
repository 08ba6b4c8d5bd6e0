package dev.quarry.engine.ddl;

import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.ddl.text.QueryText;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.bind.Resolutions;
import dev.quarry.planner.bind.ViewBinder;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns CREATE VIEW or ALTER VIEW into a view. */
final class ViewDefinition {
  private static final String MADE_UP_NAME = "Name_exp_";

  private ViewDefinition() {}

  /**
   * @param old the view that it replaces, if there is one
   */
  static View define(
      Ddl.CreateView statement,
      @Nullable View old,
      Database database,
      Schema schema,
      DdlContext context) {
    PlanningContext planning = context.session().planning(schema);
    if (!context.catalog().temporaryTables().isEmpty()) {
      for (Relation relation : Resolutions.of(statement.query(), context.planning()).relations()) {
        if (relation instanceof Table table && table.isTemporary()) {
          throw new SqlException(ErrorCode.VIEW_READS_TEMPORARY_TABLE, table.name());
        }
      }
    }
    Resolutions resolutions = Resolutions.of(statement.query(), planning);
    boolean listsColumns = !statement.columns().isEmpty();
    List<String> labels = labels(resolutions, firstSelect(statement.query()), listsColumns);
    List<String> names = listsColumns ? statement.columns() : labels;
    if (names.size() != labels.size()) {
      throw new SqlException(ErrorCode.VIEW_WRONG_LIST);
    }
    names.forEach(name -> Names.require(name, ErrorCode.WRONG_COLUMN_NAME));
    Names.checkColumns(names);

    String query = new QueryText(resolutions, null).print(statement.query(), labels);
    boolean isLocal =
        resolutions.relations().stream()
            .allMatch(relation -> relation.database().equals(database.name()));
    String localQuery =
        isLocal
            ? new QueryText(resolutions, database.name()).print(statement.query(), labels)
            : query;
    // Parentheses add to the nesting, so it may be only this form that passes a limit.
    Resolutions.of((Query) Parser.parse(query, ParserOptions.DEFAULT), planning);

    Ddl.ViewOptions options = statement.options();
    View kept = statement.mode() == Ddl.ViewMode.ALTER ? old : null;
    View.Algorithm algorithm = View.Algorithm.valueOf(options.algorithm());
    Ddl.Account definer =
        options.definer() != null
            ? options.definer()
            : kept != null
                ? new Ddl.Account(
                    kept.declaration().definerUser(), kept.declaration().definerHost())
                : Ddl.Account.CURRENT;
    View view =
        new View(
            database.name(),
            statement.name().name(),
            query,
            names,
            algorithm == View.Algorithm.UNDEFINED && kept != null ? kept.algorithm() : algorithm,
            View.CheckOption.valueOf(options.checkOption()),
            new View.Declaration(
                localQuery,
                listsColumns,
                Objects.requireNonNullElse(definer.user(), context.account().user()),
                definer.user() == null ? context.account().host() : definer.host(),
                Objects.requireNonNullElse(
                    options.runsAsInvoker(), kept != null && kept.declaration().runsAsInvoker()),
                context.parserOptions().client(),
                planning.connectionCollation(),
                context.evaluation().now().truncatedTo(ChronoUnit.SECONDS)));
    if (view.checkOption() != View.CheckOption.NONE && !ViewBinder.isUpdatable(view, planning)) {
      throw new SqlException(ErrorCode.VIEW_CHECK_ON_NON_UPDATABLE, view.database(), view.name());
    }
    return view;
  }

  /** The one that labels the columns. */
  private static Query.Select firstSelect(Query query) {
    if (query instanceof Query.With with) {
      return firstSelect(with.query());
    } else if (query instanceof Query.Ordered ordered) {
      return firstSelect(ordered.query());
    }
    return query instanceof Query.SetOperation operation
        ? firstSelect(operation.operands().get(0))
        : (Query.Select) query;
  }

  /** A name is made up for an expression whose text will not do as one, or is taken. */
  private static List<String> labels(
      Resolutions resolutions, Query.Select select, boolean mayRepeat) {
    List<String> labels = new ArrayList<>();
    List<Integer> unnamed = new ArrayList<>();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Query.Item each : resolutions.items(select)) {
      Query.Value item = (Query.Value) each;
      String label = Objects.requireNonNullElse(item.alias(), item.text());
      if (item.alias() == null && !(item.expression() instanceof Expr.Name)) {
        unnamed.add(labels.size());
        label = Names.isValid(label) ? label : MADE_UP_NAME + (labels.size() + 1);
      } else {
        taken.add(label);
      }
      labels.add(label);
    }
    for (int position : mayRepeat ? List.<Integer>of() : unnamed) {
      String label = labels.get(position);
      for (int attempt = 0; !taken.add(labels.get(position)); attempt++) {
        labels.set(position, Names.cut(MADE_UP_NAME + (attempt == 0 ? "" : attempt + "_") + label));
      }
    }
    return labels;
  }
}
