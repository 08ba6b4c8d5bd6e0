package dev.quarry.engine.system;

import static dev.quarry.engine.system.Reading.CATALOG;

import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Reference;
import dev.quarry.catalog.schema.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The tables of {@code information_schema} that describe constraints. */
final class ConstraintTables {
  static final Map<String, Consumer<Reading>> FILLERS =
      Map.of(
          "TABLE_CONSTRAINTS",
              reading -> reading.tables().forEach(table -> constraints(table, reading.rows)),
          "KEY_COLUMN_USAGE",
              reading -> reading.tables().forEach(table -> keyColumns(table, reading.rows)),
          "CHECK_CONSTRAINTS",
              reading -> reading.tablesByConstraint().forEach(table -> checks(table, reading.rows)),
          "REFERENTIAL_CONSTRAINTS",
              reading -> reading.tablesByConstraint().forEach(table -> references(table, reading)));

  private ConstraintTables() {}

  private static List<Index> uniqueIndexes(Table table) {
    return table.namedIndexes().stream().filter(Index::isUnique).toList();
  }

  private static void constraints(Table table, TextRows rows) {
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

  private static void checks(Table table, TextRows rows) {
    table
        .checks()
        .forEach(
            check ->
                rows.add(
                    CATALOG, table.database(), check.name(), ColumnTables.escaped(check.sql())));
  }

  private static void keyColumns(Table table, TextRows rows) {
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

  private static void references(Table table, Reading reading) {
    for (Reference reference : reading.schema.referencesFrom(table)) {
      ForeignKey key = reference.key();
      Index unique = reference.parentIndex();
      reading.rows.add(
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
