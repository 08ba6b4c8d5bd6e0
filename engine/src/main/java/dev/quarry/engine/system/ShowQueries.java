package dev.quarry.engine.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.ddl.table.DerivedColumns;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Show;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.planner.PlanningContext;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Rewrites SHOW statements as queries on the system tables. */
public final class ShowQueries {
  /** Without FULL, SHOW PROCESSLIST shows this much of a statement. */
  private static final int SHORT_STATEMENT = 100;

  private static final String COLLATIONS_OF_PROGRAM =
      """
      CHARACTER_SET_CLIENT AS character_set_client, COLLATION_CONNECTION AS collation_connection,
      DATABASE_COLLATION AS `Database Collation`""";

  private final SystemTables system;
  private final PlanningContext planning;

  public ShowQueries(SystemTables system, PlanningContext planning) {
    this.system = system;
    this.planning = planning;
  }

  /** Null for a statement that lists nothing from the system tables. */
  public @Nullable Query toQuery(Show show) {
    if (show instanceof Show.Listing listing) {
      return listing(listing);
    } else if (show instanceof Show.Columns columns) {
      return filtered(
          columns.filter(),
          "Field",
          """
          SELECT COLUMN_NAME AS Field, COLUMN_TYPE AS Type, %s IS_NULLABLE AS `Null`, COLUMN_KEY AS `Key`,
            COLUMN_DEFAULT AS `Default`, EXTRA AS Extra %s
          FROM %s ORDER BY ORDINAL_POSITION""",
          columns.full() ? "COLLATION_NAME AS Collation," : "",
          columns.full() ? ", PRIVILEGES AS Privileges, COLUMN_COMMENT AS Comment" : "",
          rowsAbout(columns.table(), "COLUMNS"));
    } else if (show instanceof Show.Indexes indexes) {
      return filtered(
          indexes.filter(),
          "Table",
          """
          SELECT TABLE_NAME AS `Table`, NON_UNIQUE AS Non_unique, INDEX_NAME AS Key_name,
            SEQ_IN_INDEX AS Seq_in_index, COLUMN_NAME AS Column_name, COLLATION AS Collation,
            CARDINALITY AS Cardinality, SUB_PART AS Sub_part, NULL AS Packed, NULLABLE AS `Null`,
            INDEX_TYPE AS Index_type, COMMENT AS Comment, INDEX_COMMENT AS Index_comment,
            IS_VISIBLE AS Visible, EXPRESSION AS Expression
          FROM %s""",
          rowsAbout(indexes.table(), "STATISTICS"));
    } else if (show instanceof Show.Variables variables) {
      return namesAndValues(variables.scope(), "variables", variables.filter());
    } else if (show instanceof Show.Status status) {
      return namesAndValues(status.scope(), "status", status.filter());
    }
    return null;
  }

  private Query listing(Show.Listing show) {
    Show.RowFilter filter = show.filter();
    return switch (show.subject()) {
      case DATABASES -> {
        String label = labelWithPattern("Database", filter);
        yield filtered(
            filter,
            label,
            "SELECT SCHEMA_NAME AS %s FROM information_schema.SCHEMATA ORDER BY 1",
            SchemaName.quote(label));
      }
      case TABLES -> tables(show);
      case TABLE_STATUS ->
          filtered(
              filter,
              "Name",
              """
          SELECT TABLE_NAME AS Name, ENGINE AS Engine, VERSION AS Version, ROW_FORMAT AS Row_format,
            TABLE_ROWS AS `Rows`, AVG_ROW_LENGTH AS Avg_row_length, DATA_LENGTH AS Data_length,
            MAX_DATA_LENGTH AS Max_data_length, INDEX_LENGTH AS Index_length, DATA_FREE AS Data_free,
            AUTO_INCREMENT AS Auto_increment, CREATE_TIME AS Create_time, UPDATE_TIME AS Update_time,
            CHECK_TIME AS Check_time, TABLE_COLLATION AS Collation, CHECKSUM AS Checksum,
            CREATE_OPTIONS AS Create_options, TABLE_COMMENT AS Comment
          FROM information_schema.TABLES WHERE TABLE_SCHEMA = %s ORDER BY 1""",
              string(database(show)));
      case TRIGGERS ->
          filtered(
              filter,
              "Table",
              """
          SELECT TRIGGER_NAME AS `Trigger`, EVENT_MANIPULATION AS Event, EVENT_OBJECT_TABLE AS `Table`,
            ACTION_STATEMENT AS Statement, ACTION_TIMING AS Timing, CREATED AS Created,
            SQL_MODE AS sql_mode, DEFINER AS Definer, %s
          FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = %s""",
              COLLATIONS_OF_PROGRAM,
              string(database(show)));
      case EVENTS ->
          filtered(
              filter,
              "Name",
              """
          SELECT EVENT_SCHEMA AS Db, EVENT_NAME AS Name, DEFINER AS Definer, TIME_ZONE AS `Time zone`,
            EVENT_TYPE AS Type, EXECUTE_AT AS `Execute at`, INTERVAL_VALUE AS `Interval value`,
            INTERVAL_FIELD AS `Interval field`, STARTS AS Starts, ENDS AS Ends, STATUS AS Status,
            ORIGINATOR AS Originator, %s
          FROM information_schema.EVENTS WHERE EVENT_SCHEMA = %s""",
              COLLATIONS_OF_PROGRAM,
              string(database(show)));
      case PROCEDURE, FUNCTION ->
          filtered(
              filter,
              "Name",
              """
          SELECT ROUTINE_SCHEMA AS Db, ROUTINE_NAME AS Name, ROUTINE_TYPE AS Type,
            EXTERNAL_LANGUAGE AS Language, DEFINER AS Definer, LAST_ALTERED AS Modified,
            CREATED AS Created, SECURITY_TYPE AS Security_type, ROUTINE_COMMENT AS Comment, %s
          FROM information_schema.ROUTINES WHERE ROUTINE_TYPE = '%s'""",
              COLLATIONS_OF_PROGRAM,
              show.subject());
      case ENGINES ->
          filtered(
              filter,
              "Engine",
              """
          SELECT ENGINE AS Engine, SUPPORT AS Support, COMMENT AS Comment,
            TRANSACTIONS AS Transactions, XA, SAVEPOINTS AS Savepoints
          FROM information_schema.ENGINES""");
      case PLUGINS ->
          filtered(
              filter,
              "Name",
              """
          SELECT PLUGIN_NAME AS Name, PLUGIN_STATUS AS Status, PLUGIN_TYPE AS Type,
            PLUGIN_LIBRARY AS Library, PLUGIN_LICENSE AS License
          FROM information_schema.PLUGINS""");
      case CHARACTER_SETS ->
          filtered(
              filter,
              "Charset",
              """
          SELECT CHARACTER_SET_NAME AS Charset, DESCRIPTION AS Description,
            DEFAULT_COLLATE_NAME AS `Default collation`, MAXLEN AS Maxlen
          FROM information_schema.CHARACTER_SETS ORDER BY 1""");
      case COLLATIONS ->
          filtered(
              filter,
              "Collation",
              """
          SELECT COLLATION_NAME AS Collation, CHARACTER_SET_NAME AS Charset, ID AS Id,
            IS_DEFAULT AS `Default`, IS_COMPILED AS Compiled, SORTLEN AS Sortlen,
            PAD_ATTRIBUTE AS Pad_attribute
          FROM information_schema.COLLATIONS ORDER BY 1""");
      case PROCESSLIST ->
          filtered(
              filter,
              "Id",
              """
          SELECT ID AS Id, USER AS User, HOST AS Host, DB AS db, COMMAND AS Command, TIME AS Time,
            STATE AS State, %s AS Info
          FROM information_schema.PROCESSLIST ORDER BY 1""",
              show.full() ? "INFO" : "LEFT(INFO, " + SHORT_STATEMENT + ")");
    };
  }

  private String database(Show.Listing show) {
    return system
        .database(
            new TableName(show.database(), "").databaseOr(planning.database()), planning.schema())
        .name();
  }

  private Query tables(Show.Listing show) {
    String database = database(show);
    Show.RowFilter filter = show.filter();
    if (filter.like() != null && database.equals(SystemTables.INFORMATION_SCHEMA)) {
      byte[] upperCase = filter.like().text().toUpperCase(Locale.ROOT).getBytes(UTF_8);
      filter = new Show.RowFilter(new Expr.Literal(LiteralKind.STRING, upperCase, null, -1), null);
    }
    String label = labelWithPattern("Tables_in_" + database, filter);
    return filtered(
        filter,
        label,
        "SELECT TABLE_NAME AS %s %s FROM information_schema.TABLES WHERE TABLE_SCHEMA = %s ORDER BY 1",
        SchemaName.quote(label),
        show.full() ? ", TABLE_TYPE AS Table_type" : "",
        string(database));
  }

  private static Query namesAndValues(VariableScope scope, String subject, Show.RowFilter filter) {
    return filtered(
        filter,
        "Variable_name",
        "SELECT VARIABLE_NAME AS Variable_name, VARIABLE_VALUE AS Value FROM performance_schema.%s_%s ORDER BY 1",
        scope == VariableScope.GLOBAL ? "global" : "session",
        subject);
  }

  /** A system table and the condition that its row describes that table, which must exist. */
  private String rowsAbout(TableName name, String systemTable) {
    Relation relation =
        system.relation(name.databaseOr(planning.database()), name.name(), planning.schema());
    if (relation instanceof View view) {
      DerivedColumns.ofView(view, planning); // fails if the view is broken
    }
    return "information_schema."
        + (relation instanceof Table table && table.isTemporary() ? SystemTables.TEMPORARY : "")
        + systemTable
        + " WHERE TABLE_SCHEMA = "
        + string(relation.database())
        + " AND TABLE_NAME = "
        + string(relation.name());
  }

  private static String labelWithPattern(String label, Show.RowFilter filter) {
    return filter.like() == null ? label : label + " (" + filter.like().text() + ")";
  }

  /** The filter names the query's labels. It is applied in HAVING, where those are in scope. */
  @FormatMethod
  private static Query filtered(
      Show.RowFilter filter, String nameColumn, @FormatString String template, Object... parts) {
    Query.Select select =
        (Query.Select)
            Parser.parse(String.format(Locale.ROOT, template, parts), ParserOptions.DEFAULT);
    Expr condition =
        filter.like() == null
            ? filter.where()
            : new Expr.Operation("like", new Expr.Name(null, null, nameColumn), filter.like());
    return select.withHaving(condition);
  }

  private static String string(String text) {
    return "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
  }
}
