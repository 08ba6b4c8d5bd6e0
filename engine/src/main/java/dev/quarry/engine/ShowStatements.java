package dev.quarry.engine;

import dev.quarry.catalog.CatalogSession;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.ddl.text.DefinitionText;
import dev.quarry.engine.system.TextRows;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.parser.ast.Show;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import org.jspecify.annotations.Nullable;

/** Answers SHOW CREATE, whose text no system table holds. */
final class ShowStatements {
  private final SessionState session;

  ShowStatements(SessionState session) {
    this.session = session;
  }

  TextRows showCreate(Show.CreateDatabase show) {
    Database database = session.engine.systemTables.database(show.name(), session.schema());
    return new TextRows("Database, Create Database")
        .add(database.name(), text().of(database, show.ifNotExists()));
  }

  TextRows showCreate(Show.CreateRelation show, @Nullable String currentDatabase) {
    CatalogSession catalog = session.transactions.catalog();
    String database = show.name().databaseOr(currentDatabase);
    if (catalog.schema().relation(database, show.name().name()) == null
        && session.engine.systemTables.find(database, show.name().name()) == null) {
      catalog.locks().checkLocked(new SchemaName(database, show.name().name()), false);
    }
    Relation relation =
        session.engine.systemTables.relation(
            database,
            show.name().name(),
            show.onlyView() ? catalog.catalog().schema() : catalog.schema());
    if (relation instanceof View view) {
      View.Declaration declared = view.declaration();
      return new TextRows("View, Create View, character_set_client, collation_connection")
          .add(
              view.name(),
              text().of(view, currentDatabase),
              declared.clientSet().sqlName(),
              declared.collation().sqlName());
    } else if (show.onlyView()) {
      throw new SqlException(ErrorCode.WRONG_OBJECT, relation.database(), relation.name(), "VIEW");
    }
    Table table = (Table) relation;
    return new TextRows("Table, Create Table")
        .add(table.name(), text().of(table, catalog.state(table).autoIncrement().last()));
  }

  private DefinitionText text() {
    Variables variables = session.variables();
    return new DefinitionText(
        variables.sqlMode(),
        variables.isOn(SystemVariable.SQL_QUOTE_SHOW_CREATE),
        variables.timeZone());
  }
}
