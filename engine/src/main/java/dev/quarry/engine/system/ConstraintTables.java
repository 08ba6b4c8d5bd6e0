package dev.quarry.engine.system;

import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Reference;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import java.util.List;

/** The tables of {@code information_schema} that describe constraints. */
final class ConstraintTables {
  private static final String CATALOG = SchemaTables.CATALOG;
  private static final String NAME = "CONSTRAINT_CATALOG, CONSTRAINT_SCHEMA, CONSTRAINT_NAME, ";

  static final List<SystemTable> TABLES =
      List.of(
          table(
              "TABLE_CONSTRAINTS",
              "TABLE_SCHEMA, TABLE_NAME, CONSTRAINT_TYPE, ENFORCED",
              ConstraintTables::constraints),
          table("CHECK_CONSTRAINTS", "CHECK_CLAUSE", ConstraintTables::checks),
          table(
              "KEY_COLUMN_USAGE",
              """
          TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, ORDINAL_POSITION#, POSITION_IN_UNIQUE_CONSTRAINT#,
          REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME""",
              ConstraintTables::keyColumns),
          table(
              "REFERENTIAL_CONSTRAINTS",
              """
          UNIQUE_CONSTRAINT_CATALOG, UNIQUE_CONSTRAINT_SCHEMA, UNIQUE_CONSTRAINT_NAME, MATCH_OPTION, UPDATE_RULE,
          DELETE_RULE, TABLE_NAME, REFERENCED_TABLE_NAME""",
              ConstraintTables::references));

  /** Adds the rows that describe one table. */
  private interface Filler {
    void fill(Table table, Schema schema, TextRows rows);
  }

  private ConstraintTables() {}

  private static SystemTable table(String name, String columns, Filler filler) {
    return SystemTable.of(
        SystemTables.INFORMATION_SCHEMA,
        name,
        NAME + columns,
        (view, rows) -> {
          Schema schema = view.catalog().schema();
          schema
              .databases()
              .values()
              .forEach(
                  database -> database.tables().forEach(table -> filler.fill(table, schema, rows)));
        });
  }

  private static List<Index> uniqueIndexes(Table table) {
    return table.namedIndexes().stream().filter(Index::isUnique).toList();
  }

  private static void constraints(Table table, Schema schema, TextRows rows) {
    String database = table.database();
    for (Index index : uniqueIndexes(table)) {
      rows.add(
          CATALOG,
          database,
          index.name(),
          database,
          table.name(),
          index.kind() == Index.Kind.PRIMARY ? "PRIMARY KEY" : "UNIQUE",
          "YES");
    }
    for (ForeignKey key : table.foreignKeys()) {
      rows.add(CATALOG, database, key.name(), database, table.name(), "FOREIGN KEY", "YES");
    }
    for (Check check : table.checks()) {
      rows.add(
          CATALOG,
          database,
          check.name(),
          database,
          table.name(),
          "CHECK",
          check.enforced() ? "YES" : "NO");
    }
  }

  private static void checks(Table table, Schema schema, TextRows rows) {
    table
        .checks()
        .forEach(
            check ->
                rows.add(
                    CATALOG, table.database(), check.name(), SchemaTables.escaped(check.sql())));
  }

  private static void keyColumns(Table table, Schema schema, TextRows rows) {
    String database = table.database();
    for (Index index : uniqueIndexes(table)) {
      int position = 0;
      for (Column column : index.columns()) {
        position++;
        if (!column.isHidden()) {
          rows.add(
              CATALOG,
              database,
              index.name(),
              CATALOG,
              database,
              table.name(),
              column.name(),
              position,
              null,
              null,
              null,
              null);
        }
      }
    }
    for (ForeignKey key : table.foreignKeys()) {
      for (int i = 0; i < key.columns().size(); i++) {
        rows.add(
            CATALOG,
            database,
            key.name(),
            CATALOG,
            database,
            table.name(),
            key.columns().get(i),
            i + 1,
            i + 1,
            key.parentDatabase(),
            key.parentTable(),
            key.parentColumns().get(i));
      }
    }
  }

  private static void references(Table table, Schema schema, TextRows rows) {
    for (Reference reference : schema.referencesFrom(table)) {
      ForeignKey key = reference.key();
      Index unique = reference.parentIndex();
      rows.add(
          CATALOG,
          table.database(),
          key.name(),
          CATALOG,
          key.parentDatabase(),
          unique == null ? null : unique.name(),
          "NONE",
          key.onUpdate().sql(),
          key.onDelete().sql(),
          table.name(),
          key.parentTable());
    }
  }
}
