package dev.quarry.engine.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ParserOptions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Show;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rewrites SHOW statements as queries on the system tables. */
public final class ShowQueries {
  private final Schema schema;
  private final @Nullable String currentDatabase;

  public ShowQueries(Schema schema, @Nullable String currentDatabase) {
    this.schema = schema;
    this.currentDatabase = currentDatabase;
  }

  /** Null for a statement that lists nothing from the system tables. */
  public @Nullable Query toQuery(Show show) {
    if (show instanceof Show.Databases databases) {
      String label = labelWithPattern("Database", databases.filter());
      return filtered(
          databases.filter(),
          label,
          "SELECT SCHEMA_NAME AS %s FROM information_schema.SCHEMATA ORDER BY BINARY SCHEMA_NAME",
          identifier(label));
    } else if (show instanceof Show.Tables tables) {
      return tables(tables);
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
          SELECT TABLE_NAME AS `Table`, NON_UNIQUE AS Non_unique, INDEX_NAME AS Key_name, SEQ_IN_INDEX AS Seq_in_index,
            COLUMN_NAME AS Column_name, COLLATION AS Collation, CARDINALITY AS Cardinality, SUB_PART AS Sub_part,
            PACKED AS Packed, NULLABLE AS `Null`, INDEX_TYPE AS Index_type, COMMENT AS Comment,
            INDEX_COMMENT AS Index_comment, IS_VISIBLE AS Visible, EXPRESSION AS Expression
          FROM %s""",
          rowsAbout(indexes.table(), "STATISTICS"));
    } else if (show instanceof Show.Variables variables) {
      return namesAndValues(variables.scope(), "variables", variables.filter());
    } else if (show instanceof Show.Status status) {
      return namesAndValues(status.scope(), "status", status.filter());
    }
    return null;
  }

  private Query tables(Show.Tables show) {
    String named = new TableName(show.database(), "").databaseOr(currentDatabase);
    String database = Objects.requireNonNullElse(SystemTables.database(named), named);
    if (SystemTables.database(named) == null && schema.database(database) == null) {
      throw new SqlException(ErrorCode.BAD_DATABASE, database);
    }
    String label = labelWithPattern("Tables_in_" + database, show.filter());
    return filtered(
        show.filter(),
        label,
        """
        SELECT TABLE_NAME COLLATE utf8mb4_bin AS %s %s FROM information_schema.TABLES
        WHERE BINARY TABLE_SCHEMA = %s ORDER BY 1""",
        identifier(label),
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
    String database = name.databaseOr(currentDatabase);
    Relation relation = SystemTables.find(database, name.name());
    relation = relation != null ? relation : schema.relation(database, name.name());
    if (relation == null) {
      throw new SqlException(ErrorCode.NO_SUCH_TABLE, database, name.name());
    } else if (relation instanceof View) {
      throw SqlException.notSupported("describing a view");
    }
    return "information_schema."
        + (((Table) relation).isTemporary() ? "TEMPORARY_" : "")
        + systemTable
        + " WHERE BINARY TABLE_SCHEMA = "
        + string(relation.database())
        + " AND BINARY TABLE_NAME = "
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

  private static String identifier(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static String string(String text) {
    return "x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
  }
}
