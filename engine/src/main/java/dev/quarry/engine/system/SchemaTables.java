package dev.quarry.engine.system;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.catalog.statistics.ColumnStatistics;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.engine.ddl.DefinitionText;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ParserOptions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.types.text.Collation;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of {@code information_schema}. */
final class SchemaTables {
  private static final String CATALOG = "def";

  static final List<SystemTable> TABLES =
      List.of(
          table(
              "SCHEMATA",
              "CATALOG_NAME, SCHEMA_NAME, DEFAULT_CHARACTER_SET_NAME, DEFAULT_COLLATION_NAME",
              SchemaTables::schemata),
          table(
              "TABLES",
              "TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE, ENGINE, TABLE_ROWS#, TABLE_COLLATION, TABLE_COMMENT",
              SchemaTables::tables),
          table(
              "COLUMNS",
              """
          TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, ORDINAL_POSITION#, COLUMN_DEFAULT, IS_NULLABLE,
          DATA_TYPE, COLLATION_NAME, COLUMN_TYPE, COLUMN_KEY, EXTRA, PRIVILEGES, COLUMN_COMMENT""",
              SchemaTables::columns),
          table(
              "STATISTICS",
              """
          TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME, NON_UNIQUE#, INDEX_NAME, SEQ_IN_INDEX#, COLUMN_NAME, COLLATION,
          CARDINALITY#, SUB_PART#, PACKED, NULLABLE, INDEX_TYPE, COMMENT, INDEX_COMMENT, IS_VISIBLE, EXPRESSION""",
              SchemaTables::statistics));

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
                rows.add(
                    CATALOG,
                    table.database(),
                    table.name(),
                    "BASE TABLE",
                    "InnoDB",
                    rowCount,
                    table.collation().sqlName(),
                    table.comment());
              } else {
                String type = relation instanceof View ? "VIEW" : "SYSTEM VIEW";
                rows.add(
                    CATALOG, relation.database(), relation.name(), type, null, null, null, type);
              }
            });
  }

  private static void columns(SystemView view, TextRows rows) {
    for (Table table : allTables(view)) {
      for (Column column : table.columns()) {
        String type = column.type().toString();
        Collation collation = column.type().collation();
        rows.add(
            CATALOG,
            table.database(),
            table.name(),
            column.name(),
            table.position(column) + 1,
            defaultText(DefinitionText.defaultOf(column, view.sessionVariables().timeZone())),
            column.nullable() ? "YES" : "NO",
            type.replaceFirst("[( ].*", ""),
            collation == Collation.BINARY ? null : collation.sqlName(),
            type,
            key(table, column),
            column.autoIncrement() ? "auto_increment" : "",
            "select,insert,update,references",
            column.comment());
      }
    }
  }

  /** A literal default is shown without its quotes. */
  private static @Nullable String defaultText(@Nullable String sql) {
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

  private static void statistics(SystemView view, TextRows rows) {
    for (Table table : allTables(view)) {
      TableStatistics statistics = view.catalog().statistics(table);
      for (Index index : table.hasRowId() ? table.secondaryIndexes() : table.indexes()) {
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
              index.name(),
              ++position,
              part.column().name(),
              part.descending() ? "D" : "A",
              Math.round(distinct),
              null,
              null,
              part.column().nullable() ? "YES" : "",
              "BTREE",
              "",
              index.comment(),
              "YES",
              null);
        }
      }
    }
  }
}
