package dev.quarry.catalog;

import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One session's temporary tables. Their definitions are only in memory. */
final class TemporaryTables {
  /**
   * Schemas that hold temporary tables count downwards, so that no two sessions share a cached plan
   * for one.
   */
  private static final AtomicLong VERSIONS = new AtomicLong();

  private final Catalog catalog;
  private final Set<Integer> storageIds = new HashSet<>();
  private Map<SchemaName, Table> tables = Map.of();
  private Schema base = Schema.EMPTY;
  private @Nullable Schema overlaid;

  TemporaryTables(Catalog catalog) {
    this.catalog = catalog;
  }

  /** The current schema, in which these tables hide their namesakes. */
  Schema schema() {
    Schema current = catalog.schema();
    if (tables.isEmpty()) {
      return current;
    }
    if (overlaid == null || base != current) {
      base = current;
      overlaid = overlay(current, tables);
    }
    return overlaid;
  }

  Schema overlay(Schema stored, Map<SchemaName, Table> temporary) {
    Schema schema = stored;
    for (Table table : temporary.values()) {
      schema = schema.database(table.database()) == null ? schema : schema.with(table);
    }
    return new Schema(VERSIONS.decrementAndGet(), schema.databases());
  }

  Map<SchemaName, Table> tables() {
    return tables;
  }

  void replaceAll(Map<SchemaName, Table> changed) {
    tables = Map.copyOf(changed);
    overlaid = null;
  }

  int newStorageId() {
    int id = catalog.newStorageId();
    UnpublishedStorage.note(Set.of(id), catalog.store());
    storageIds.add(id);
    return id;
  }

  /**
   * Drops the storage that no table has any more, and returns its ids. No open transaction may have
   * written to it.
   */
  Set<Integer> dropUnusedStorage() {
    Set<Integer> unused = new HashSet<>(storageIds);
    tables
        .values()
        .forEach(table -> table.indexes().forEach(index -> unused.remove(index.storageId())));
    UnpublishedStorage.drop(unused, catalog.store());
    storageIds.removeAll(unused);
    return unused;
  }
}
