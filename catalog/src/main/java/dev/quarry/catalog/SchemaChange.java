package dev.quarry.catalog;

import com.google.protobuf.MessageLite;
import dev.quarry.catalog.lock.Claim;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Transaction;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Changes to the names that it has claimed, which take effect together or not at all. Closing it
 * without a commit changes nothing.
 */
public final class SchemaChange implements AutoCloseable {
  private final Catalog catalog;
  private final Claim claim;
  private final Transaction transaction;
  private final Schema schema;
  private final List<Database> createdDatabases = new ArrayList<>();
  private final List<String> droppedDatabases = new ArrayList<>();
  private final List<Relation> added = new ArrayList<>();
  private final List<Relation> removed = new ArrayList<>();
  private final Set<Integer> newStorageIds = new HashSet<>();

  SchemaChange(Catalog catalog, Claim claim, Transaction transaction) {
    this.catalog = catalog;
    this.claim = claim;
    this.transaction = transaction;
    schema = catalog.schema();
  }

  /** The schema before this change. Nobody else changes what it holds under the claimed names. */
  public Schema schema() {
    return schema;
  }

  /** For filling new indexes: its writes commit together with the definitions. */
  public Transaction transaction() {
    return transaction;
  }

  public int newStorageId() {
    int id = (int) catalog.storageIds.draw(1, Integer.MAX_VALUE);
    if (id == Integer.MAX_VALUE) {
      throw new SqlException(ErrorCode.STORAGE_ERROR, "no ids are left for tables and indexes");
    }
    transaction.raiseCounter(CatalogKeys.lastStorageId(), id);
    newStorageIds.add(id);
    return id;
  }

  public void createDatabase(String name, Collation collation) {
    Database database = new Database(name, collation, Map.of());
    write(CatalogKeys.database(name), Records.toRecord(database));
    createdDatabases.add(database);
  }

  public void dropDatabase(Database database) {
    database.relations().values().forEach(this::drop);
    delete(CatalogKeys.database(database.name()));
    droppedDatabases.add(database.name());
  }

  /** Adds a relation or replaces its namesake, whose indexes are dropped unless it keeps them. */
  public void put(Relation relation) {
    Relation old = schema.relation(relation.database(), relation.name());
    if (old != null) {
      dropStorage(old, indexesOf(relation));
      removed.add(old);
    }
    write(CatalogKeys.relation(relation), Records.toRecord(relation));
    added.add(relation);
  }

  public void drop(Relation relation) {
    dropStorage(relation, List.of());
    delete(CatalogKeys.relation(relation));
    removed.add(relation);
  }

  /** Makes a new table's AUTO_INCREMENT values start at {@code first}. */
  public void startAutoIncrement(Table table, long first) {
    transaction.raiseCounter(
        CatalogKeys.autoIncrement(table.clusteredKey().storageId()), first - 1);
  }

  private static List<Index> indexesOf(Relation relation) {
    return relation instanceof Table table ? table.indexes() : List.of();
  }

  private void dropStorage(Relation relation, List<Index> kept) {
    for (Index index : indexesOf(relation)) {
      if (kept.stream().noneMatch(other -> other.storageId() == index.storageId())) {
        transaction.dropSpace(index.storageId());
        if (index.isClustered()) {
          delete(CatalogKeys.statistics(index.storageId()));
          delete(CatalogKeys.autoIncrement(index.storageId()));
        }
      }
    }
  }

  private void write(byte[] key, MessageLite message) {
    byte[] value = message.toByteArray();
    transaction.put(key, key.length, value, value.length);
  }

  private void delete(byte[] key) {
    transaction.delete(key, key.length);
  }

  /** Makes the change durable, and then shows it to new statements. */
  public void commit() {
    transaction.commitAndWait();
    catalog.store().sync();
    List<Relation> published;
    try (Snapshot snapshot = catalog.store().snapshot()) {
      published = added.stream().map(relation -> stamp(relation, snapshot.version())).toList();
    }
    catalog.publish(current -> apply(current, published), removed, published);
  }

  private Relation stamp(Relation relation, long version) {
    if (!(relation instanceof Table table)) {
      return relation;
    }
    return table.withIndexes(
        table.indexes().stream()
            .map(
                index ->
                    newStorageIds.contains(index.storageId())
                        ? index.withStorage(index.storageId(), version)
                        : index)
            .toList());
  }

  private Schema apply(Schema current, List<Relation> published) {
    Schema result = current;
    for (Relation relation : removed) {
      if (!droppedDatabases.contains(relation.database())) {
        result = result.without(relation);
      }
    }
    for (String name : droppedDatabases) {
      result = result.withoutDatabase(name);
    }
    for (Database database : createdDatabases) {
      result = result.with(database);
    }
    for (Relation relation : published) {
      result = result.with(relation);
    }
    return result;
  }

  @Override
  public void close() {
    try {
      transaction.rollback();
    } finally {
      catalog.locks.release(claim);
    }
  }
}
