package dev.quarry.engine.system;

import dev.quarry.catalog.schema.Table;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and computes the tables of the system databases, whose names are not case-sensitive. */
public final class SystemTables {
  static final String INFORMATION_SCHEMA = "information_schema";
  static final String PERFORMANCE_SCHEMA = "performance_schema";
  public static final List<String> DATABASES = List.of(INFORMATION_SCHEMA, PERFORMANCE_SCHEMA);
  static final List<SystemTable> ALL =
      Stream.of(SchemaTables.TABLES, ConstraintTables.TABLES, VariableTables.TABLES)
          .flatMap(List::stream)
          .toList();

  private static final List<SystemTable> READABLE =
      Stream.concat(ALL.stream(), SchemaTables.UNLISTED.stream()).toList();

  private SystemTables() {}

  /** A system database's own spelling of its name, or null for any other name. */
  public static @Nullable String database(String name) {
    return DATABASES.stream().filter(name::equalsIgnoreCase).findAny().orElse(null);
  }

  public static @Nullable Table find(String database, String name) {
    for (SystemTable system : READABLE) {
      if (system.table().name().equalsIgnoreCase(name)
          && system.table().database().equalsIgnoreCase(database)) {
        return system.table();
      }
    }
    return null;
  }

  public static Chunk rows(Table table, SystemView view) {
    TextRows rows = new TextRows(table.columns());
    READABLE.stream()
        .filter(system -> system.table() == table)
        .findAny()
        .orElseThrow()
        .filler()
        .accept(view, rows);
    return rows.rows();
  }
}
