package dev.quarry.engine;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.DdlRunner;
import dev.quarry.engine.ddl.DefinitionText;
import dev.quarry.engine.system.SystemTables;
import dev.quarry.engine.system.TextRows;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs DDL and SHOW CREATE for a session. */
final class SchemaStatements {
  private final SessionState session;
  private final Execution execution;

  SchemaStatements(SessionState session, Execution execution) {
    this.session = session;
    this.execution = execution;
  }

  /** DDL first commits the open transaction. */
  void run(
      Ddl statement,
      @Nullable String database,
      BiFunction<Query, Schema, List<ResultColumn>> describer) {

    session.transactions.commitAndWait();
    session.transactions.beginWrite();
    DdlRunner runner =
        new DdlRunner(
            new DdlContext(
                session.transactions.catalog(),
                session.context,
                database,
                session.client.user(),
                session.client.host(),
                SystemTables.DATABASES,
                session.variables().parserOptions(),
                describer));
    if (statement instanceof Ddl.AnalyzeTable analyze) {
      TextRows rows = new TextRows(String.join(",", DdlRunner.ANALYZE_COLUMNS));
      runner.analyze(analyze).forEach(row -> rows.add(row.toArray()));
      execution.returnRows(rows.resultColumns(), rows.rows());
    } else {
      execution.setAffectedRows(runner.run(statement));
    }
    session.transactions.rollback();
    if (statement instanceof Ddl.DropDatabase drop && drop.name().equals(session.database)) {
      session.database = null;
    }
  }

  TextRows showCreate(TableName name, @Nullable String currentDatabase) {
    Catalog catalog = session.engine.catalog;
    String database = name.databaseOr(currentDatabase);
    Relation relation = catalog.schema().relation(database, name.name());
    if (relation instanceof Table table) {
      return new TextRows("Table, Create Table")
          .add(table.name(), DefinitionText.of(table, catalog, session.variables().timeZone()));
    } else if (relation instanceof View view) {
      Collation collation = session.variables().connectionCollation();
      return new TextRows("View, Create View, character_set_client, collation_connection")
          .add(
              view.name(),
              DefinitionText.of(view),
              collation.characterSet().sqlName(),
              collation.sqlName());
    }
    throw new SqlException(ErrorCode.NO_SUCH_TABLE, database, name.name());
  }
}
