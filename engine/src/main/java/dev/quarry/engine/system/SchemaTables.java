package dev.quarry.engine.system;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.catalog.statistics.ColumnStatistics;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.engine.ddl.text.DefinitionText;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ParserOptions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of {@code information_schema}. */
final class SchemaTables {
  static final String CATALOG = "def";

  private static final String COLUMNS =
      """
      TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, ORDINAL_POSITION#, COLUMN_DEFAULT, IS_NULLABLE,
      DATA_TYPE, CHARACTER_MAXIMUM_LENGTH#, CHARACTER_OCTET_LENGTH#, NUMERIC_PRECISION#, NUMERIC_SCALE#,
      DATETIME_PRECISION#, CHARACTER_SET_NAME, COLLATION_NAME, COLUMN_TYPE, COLUMN_KEY, EXTRA, PRIVILEGES,
      COLUMN_COMMENT, GENERATION_EXPRESSION, SRS_ID#""";

  private static final String STATISTICS =
      """
      TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME, NON_UNIQUE#, INDEX_SCHEMA, INDEX_NAME, SEQ_IN_INDEX#, COLUMN_NAME,
      COLLATION, CARDINALITY#, SUB_PART#, PACKED, NULLABLE, INDEX_TYPE, COMMENT, INDEX_COMMENT, IS_VISIBLE, EXPRESSION""";

  static final List<SystemTable> TABLES =
      List.of(
          table(
              "SCHEMATA",
              "CATALOG_NAME, SCHEMA_NAME, DEFAULT_CHARACTER_SET_NAME, DEFAULT_COLLATION_NAME",
              SchemaTables::schemata),
          table(
              "TABLES",
              "TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE, ENGINE, TABLE_ROWS#, AUTO_INCREMENT#, TABLE_COLLATION, CREATE_OPTIONS, TABLE_COMMENT",
              SchemaTables::tables),
          table("COLUMNS", COLUMNS, (view, rows) -> columns(allTables(view), view, rows)),
          table("STATISTICS", STATISTICS, (view, rows) -> statistics(allTables(view), view, rows)));

  /** What SHOW reads for the session's temporary tables, which the others leave out. */
  static final List<SystemTable> UNLISTED =
      List.of(
          table(
              "TEMPORARY_COLUMNS",
              COLUMNS,
              (view, rows) -> columns(view.temporaryTables(), view, rows)),
          table(
              "TEMPORARY_STATISTICS",
              STATISTICS,
              (view, rows) -> statistics(view.temporaryTables(), view, rows)));

  private SchemaTables() {}

  private static SystemTable table(
      String name, String columns, BiConsumer<SystemView, TextRows> filler) {
    return SystemTable.of(SystemTables.INFORMATION_SCHEMA, name, columns, filler);
  }

  private static Stream<Relation> relations(SystemView view) {
    return Stream.concat(
        view.catalog().schema().databases().values().stream()
            .flatMap(database -> database.relations().values().stream()),
        SystemTables.ALL.stream().map(SystemTable::table));
  }

  private static List<Table> allTables(SystemView view) {
    return relations(view).filter(Table.class::isInstance).map(Table.class::cast).toList();
  }

  private static void schemata(SystemView view, TextRows rows) {
    SystemTables.DATABASES.forEach(
        name -> rows.add(CATALOG, name, "utf8mb4", Collation.UTF8MB4_0900_AI_CI.sqlName()));
    for (Database database : view.catalog().schema().databases().values()) {
      rows.add(
          CATALOG,
          database.name(),
          database.collation().characterSet().sqlName(),
          database.collation().sqlName());
    }
  }

  private static void tables(SystemView view, TextRows rows) {
    relations(view)
        .forEach(
            relation -> {
              if (relation instanceof Table table && !table.isSystem()) {
                long rowCount = view.catalog().statistics(table).rowCount();
                Long nextId =
                    table.autoIncrementColumn() == null
                        ? null
                        : view.catalog().lastAutoIncrement(table) + 1;
                rows.add(
                    CATALOG,
                    table.database(),
                    table.name(),
                    "BASE TABLE",
                    "InnoDB",
                    rowCount,
                    nextId,
                    table.collation().sqlName(),
                    "",
                    table.comment());
              } else {
                String type = relation instanceof View ? "VIEW" : "SYSTEM VIEW";
                rows.add(
                    CATALOG,
                    relation.database(),
                    relation.name(),
                    type,
                    null,
                    null,
                    null,
                    null,
                    null,
                    type);
              }
            });
  }

  private static void columns(Collection<Table> tables, SystemView view, TextRows rows) {
    for (Table table : tables) {
      for (Column column : table.columns()) {
        if (!column.isHidden()) {
          column(table, column, view, rows);
        }
      }
    }
  }

  private static void column(Table table, Column column, SystemView view, TextRows rows) {
    SqlType type = column.type();
    TypeKind kind = type.kind();
    Collation collation = type.collation();
    boolean text = kind.isString() || kind.isEnumeration();
    boolean number = kind.isNumeric() && kind != TypeKind.YEAR;
    rows.add(
        CATALOG,
        table.database(),
        table.name(),
        column.name(),
        table.position(column) + 1,
        defaultText(DefinitionText.defaultOf(column, view.sessionVariables().timeZone())),
        column.nullable() ? "YES" : "NO",
        type.toString().replaceFirst("(?s)[( ].*", ""),
        text ? type.length() : null,
        text
            ? type.length() * (kind == TypeKind.TEXT ? 1 : collation.characterSet().maxBytes())
            : null,
        number ? type.length() : null,
        number && kind != TypeKind.BIT && type.scale() != SqlType.ANY_SCALE ? type.scale() : null,
        kind.isTemporal() && kind != TypeKind.DATE ? type.scale() : null,
        collation == Collation.BINARY ? null : collation.characterSet().sqlName(),
        collation == Collation.BINARY ? null : collation.sqlName(),
        type,
        key(table, column),
        extra(column),
        "select,insert,update,references",
        column.comment(),
        column.generation() == null ? "" : escaped(column.generation().sql()),
        null);
  }

  private static String extra(Column column) {
    StringJoiner extra = new StringJoiner(" ");
    if (column.autoIncrement()) {
      extra.add("auto_increment");
    }
    if (column.hasExpressionDefault()
        || DefinitionText.currentTimestamp(column.type()).equals(column.defaultSql())) {
      extra.add("DEFAULT_GENERATED");
    }
    if (column.updatesToNow()) {
      extra.add("on update " + DefinitionText.currentTimestamp(column.type()));
    }
    if (column.generation() != null) {
      extra.add(column.isVirtual() ? "VIRTUAL GENERATED" : "STORED GENERATED");
    }
    if (!column.isVisible()) {
      extra.add("INVISIBLE");
    }
    return extra.toString();
  }

  /** MySQL shows stored expressions as if they stood inside a string. */
  static String escaped(String sql) {
    return sql.replace("\\", "\\\\").replace("'", "\\'");
  }

  /** A literal default is shown without its quotes. */
  private static @Nullable String defaultText(@Nullable String sql) {
    if (sql != null && sql.startsWith("(")) {
      return escaped(sql.substring(1, sql.length() - 1));
    }
    if (sql != null
        && Parser.parseExpression(sql, ParserOptions.DEFAULT) instanceof Expr.Literal literal
        && !sql.startsWith("b'")) {
      return literal.kind() == LiteralKind.NULL ? null : literal.text();
    }
    return sql;
  }

  private static String key(Table table, Column column) {
    if (table.clusteredKey().columns().contains(column)) {
      return "PRI";
    }
    List<Index> led =
        table.secondaryIndexes().stream()
            .filter(index -> index.columns().get(0).equals(column))
            .toList();
    if (led.stream().anyMatch(index -> index.isUnique() && index.parts().size() == 1)) {
      return "UNI";
    }
    return led.isEmpty() ? "" : "MUL";
  }

  private static void statistics(Collection<Table> tables, SystemView view, TextRows rows) {
    for (Table table : tables) {
      TableStatistics statistics = view.catalog().statistics(table);
      for (Index index : table.namedIndexes()) {
        double distinct = 1;
        int position = 0;
        for (IndexPart part : index.parts()) {
          ColumnStatistics column = statistics.column(part.column());
          distinct =
              Math.min(
                  (double) statistics.rowCount(),
                  column == null ? Double.MAX_VALUE : distinct * column.distinctCount());
          rows.add(
              CATALOG,
              table.database(),
              table.name(),
              index.isUnique() ? 0 : 1,
              table.database(),
              index.name(),
              ++position,
              part.column().isHidden() ? null : part.column().name(),
              part.descending() ? "D" : "A",
              Math.round(distinct),
              part.isPrefix() ? part.prefixLength() : null,
              null,
              part.column().nullable() ? "YES" : "",
              "BTREE",
              "",
              index.comment(),
              index.visible() ? "YES" : "NO",
              part.column().isHidden()
                  ? escaped(requireNonNull(part.column().generation()).sql())
                  : null);
        }
      }
    }
  }
}
