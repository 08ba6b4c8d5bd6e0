package dev.quarry.catalog;

import com.google.common.collect.Iterables;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.proto.DatabaseRecord;
import dev.quarry.catalog.proto.ProgramRecord;
import dev.quarry.catalog.proto.RelationRecord;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Snapshot;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Brings a catalog's schema into line with the store. What has not changed stays the same object.
 * Each load takes its snapshot after the last has been published, so none brings back an older
 * state. In a cluster, nothing else changes the schema.
 */
final class SchemaLoader {
  private static final List<KeyRange> RANGES =
      List.of(CatalogKeys.DATABASES, CatalogKeys.RELATIONS, CatalogKeys.PROGRAMS);

  private final Catalog catalog;

  /** Of the records that the schema was made from, by their keys. */
  private final Map<ByteString, HashCode> digests = new HashMap<>();

  private boolean hasLoaded;

  /** A record that differs from the loaded one. Both parts are null if it is gone. */
  private record Change(ByteString key, @Nullable ByteString record, @Nullable HashCode digest) {}

  SchemaLoader(Catalog catalog) {
    this.catalog = catalog;
  }

  /**
   * @param keys those to read, or none for all
   * @param newState makes the state of a table whose rows are in storage that is new to this node
   */
  synchronized void load(
      Collection<ByteString> keys, BiFunction<Table, Cursor, TableState> newState) {
    try (Snapshot snapshot = catalog.store().snapshot();
        Cursor cursor = snapshot.openCursor()) {
      List<Change> changes = keys.isEmpty() ? readAll(cursor) : read(keys, cursor);
      if (!keys.isEmpty() && !fit(changes)) {
        changes = readAll(cursor);
      }
      // No snapshot is older than the first load.
      publish(changes, hasLoaded ? snapshot.version() : 0, table -> newState.apply(table, cursor));
      changes.forEach(change -> digests.compute(change.key, (key, old) -> change.digest));
      hasLoaded = true;
    }
  }

  private List<Change> readAll(Cursor cursor) {
    List<Change> changes = new ArrayList<>();
    Set<ByteString> gone = new HashSet<>(digests.keySet());
    for (KeyRange range : RANGES) {
      for (cursor.seek(range, false); cursor.next(); ) {
        ByteString key = copyOf(cursor.key());
        gone.remove(key);
        compare(key, cursor.value(), changes);
      }
    }
    gone.forEach(key -> compare(key, null, changes));
    return changes;
  }

  private List<Change> read(Collection<ByteString> keys, Cursor cursor) {
    List<Change> changes = new ArrayList<>();
    for (ByteString key : keys) {
      compare(key, cursor.get(key.toByteArray(), key.size()) ? cursor.value() : null, changes);
    }
    return changes;
  }

  static boolean loads(ByteString key) {
    return Lists.anyMatch(RANGES, range -> CatalogKeys.isIn(range, key));
  }

  private void compare(ByteString key, @Nullable Bytes record, List<Change> changes) {
    HashCode digest =
        record == null ? null : Hashing.murmur3_128().hashBytes(record.data(), 0, record.length());
    if (!Objects.equals(digest, digests.get(key))) {
      changes.add(new Change(key, record == null ? null : copyOf(record), digest));
    }
  }

  private static ByteString copyOf(Bytes bytes) {
    return ByteString.copyFrom(bytes.data(), 0, bytes.length());
  }

  /** False if they are in a database that a node which is still joining has not heard of. */
  private boolean fit(List<Change> changes) {
    return Lists.allMatch(
        changes,
        change ->
            CatalogKeys.isIn(CatalogKeys.DATABASES, change.key)
                || catalog.schema().database(CatalogKeys.databaseIn(change.key)) != null);
  }

  private void publish(List<Change> changes, long version, Function<Table, TableState> newState) {
    Schema schema = catalog.schema();
    List<Relation> removed = new ArrayList<>();
    List<Relation> loaded = new ArrayList<>();
    for (Change change : within(CatalogKeys.RELATIONS, changes)) {
      Relation old = schema.relation(CatalogKeys.relationIn(change.key));
      if (old != null) {
        removed.add(old);
        schema = schema.without(old);
      }
      if (change.record != null) {
        loaded.add(Records.toRelation(Records.parse(RelationRecord.parser(), change.record)));
      }
    }
    for (Change change : within(CatalogKeys.DATABASES, changes)) {
      schema = withDatabase(schema, change);
    }
    List<Relation> added = stamped(loaded, removed, version);
    for (Relation relation : added) {
      schema = schema.with(relation);
    }
    for (Change change : within(CatalogKeys.PROGRAMS, changes)) {
      Program program =
          change.record == null
              ? null
              : ProgramRecords.toProgram(Records.parse(ProgramRecord.parser(), change.record));
      schema =
          schema.with(
              program == null ? CatalogKeys.programIn(change.key) : program.fullName(), program);
    }
    Schema result = schema;
    catalog.publish(current -> result, removed, added, newState);
  }

  private static List<Change> within(KeyRange range, List<Change> changes) {
    return Lists.filter(changes, change -> CatalogKeys.isIn(range, change.key));
  }

  private static Schema withDatabase(Schema schema, Change change) {
    if (change.record == null) {
      return schema.withoutDatabase(CatalogKeys.databaseIn(change.key));
    }
    DatabaseRecord stored = Records.parse(DatabaseRecord.parser(), change.record);
    return schema.withDatabase(stored.getName(), Records.collation(stored.getCollation()));
  }

  /** Keeps older snapshots out of storage that is new, or whose rows have been moved. */
  private static List<Relation> stamped(
      List<Relation> loaded, List<Relation> removed, long version) {
    Map<Integer, Table> predecessors = new HashMap<>();
    for (Table old : Iterables.filter(removed, Table.class)) {
      predecessors.put(old.clusteredKey().storageId(), old);
    }
    return Lists.map(
        loaded,
        relation ->
            version != 0 && relation instanceof Table table
                ? stamped(table, predecessors.get(table.clusteredKey().storageId()), version)
                : relation);
  }

  private static Table stamped(Table table, @Nullable Table old, long version) {
    Map<Integer, Long> kept = new HashMap<>();
    if (old != null && !DroppedPartitions.areReplaced(old, table)) {
      old.indexes().forEach(index -> kept.put(index.storageId(), index.publishedAt()));
    }
    return table.withIndexes(
        Lists.map(
            table.indexes(),
            index ->
                index.withStorage(
                    index.storageId(), kept.getOrDefault(index.storageId(), version))));
  }
}
