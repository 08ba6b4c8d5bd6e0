package dev.quarry.engine;

import com.google.common.base.CaseFormat;
import dev.quarry.catalog.CatalogSession;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.ddl.text.DefinitionText;
import dev.quarry.engine.ddl.text.ProgramText;
import dev.quarry.engine.system.TextRows;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.parser.ast.Show;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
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

  TextRows showCreate(Show.CreateProgram show, @Nullable String currentDatabase) {
    ProgramName name =
        new ProgramName(show.kind(), show.name().databaseOr(currentDatabase), show.name().name());
    Program program = session.schema().program(name);
    if (show.kind() == ProgramKind.EVENT) {
      session.identity.require(Need.of(Privilege.EVENT, Target.of(name.database())));
    }
    if (program instanceof Trigger && !session.identity.sees(program)) {
      throw new SqlException(ErrorCode.PRIVILEGE_NEEDED, Privilege.TRIGGER);
    }
    if (program == null || !session.identity.sees(program)) {
      throw switch (show.kind()) {
        case TRIGGER -> new SqlException(ErrorCode.NO_SUCH_TRIGGER);
        case EVENT -> new SqlException(ErrorCode.NO_SUCH_EVENT, show.name().name());
        default -> new SqlException(ErrorCode.DOES_NOT_EXIST, show.kind(), show.name().name());
      };
    }
    Program.Source source = program.source();
    String kind = CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, show.kind().name());
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    row.put(kind, program.name());
    row.put("sql_mode", source.sqlMode());
    if (program instanceof Event event) {
      row.put("time_zone", event.schedule().timeZone());
    }
    row.put(
        program instanceof Trigger ? "SQL Original Statement" : "Create " + kind,
        session.identity.seesCodeOf(program)
            ? ProgramText.of(
                program, session.variables().isOn(SystemVariable.SQL_QUOTE_SHOW_CREATE))
            : null);
    row.put("character_set_client", source.clientSet().sqlName());
    row.put("collation_connection", source.collation().sqlName());
    row.put("Database Collation", source.databaseCollation().sqlName());
    if (program instanceof Trigger) {
      row.put(
          "Created",
          DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SS", Locale.ROOT)
              .format(source.created().atZone(session.variables().timeZone())));
    }
    return new TextRows(String.join(",", row.keySet())).add(row.values().toArray());
  }

  private DefinitionText text() {
    Variables variables = session.variables();
    return new DefinitionText(
        variables.sqlMode(),
        variables.isOn(SystemVariable.SQL_QUOTE_SHOW_CREATE),
        variables.timeZone());
  }
}
