package dev.quarry.catalog;

import dev.quarry.catalog.lock.GlobalReadLock;
import dev.quarry.catalog.lock.MetadataLocks;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.proto.DatabaseRecord;
import dev.quarry.catalog.proto.ProgramRecord;
import dev.quarry.catalog.proto.RelationRecord;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The schema of one store, held in memory. It is closed before its store. */
public final class Catalog implements AutoCloseable {
  private final Store store;
  private volatile Schema schema = Schema.EMPTY;

  /** Has an entry for the current version of each table, and for no other. */
  final Map<Table, TableState> states = new ConcurrentHashMap<>();

  /** The same states, by the storage id of the rows. */
  private final Map<Integer, TableState> statesByStorage = new ConcurrentHashMap<>();

  final MetadataLocks locks = new MetadataLocks();
  final GlobalReadLock globalReadLock = new GlobalReadLock();
  final StatisticsKeeper statisticsKeeper = new StatisticsKeeper(this);
  private final Sequence storageIds;

  private Catalog(Store store) {
    this.store = store;
    storageIds = new Sequence(store.counter(CatalogKeys.lastStorageId()));
  }

  public static Catalog open(Store store) {
    Catalog catalog = new Catalog(store);
    catalog.load();
    UnpublishedStorage.dropLeftovers(store);
    DroppedPartitions.dropLeftovers(catalog.states.keySet(), store);
    catalog.statisticsKeeper.start();
    return catalog;
  }

  private void load() {
    List<Relation> relations = new ArrayList<>();
    Map<String, Map<String, Relation>> byDatabase = new HashMap<>();
    Map<String, Database> databases = new HashMap<>();
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (cursor.seek(CatalogKeys.RELATIONS, false); cursor.next(); ) {
        Relation relation =
            Records.toRelation(Records.parse(RelationRecord.parser(), cursor.value()));
        relations.add(relation);
        byDatabase
            .computeIfAbsent(relation.database(), name -> new HashMap<>())
            .put(relation.name(), relation);
      }
      for (cursor.seek(CatalogKeys.DATABASES, false); cursor.next(); ) {
        DatabaseRecord stored = Records.parse(DatabaseRecord.parser(), cursor.value());
        databases.put(
            stored.getName(),
            Records.toDatabase(stored, byDatabase.getOrDefault(stored.getName(), Map.of())));
      }
      for (cursor.seek(CatalogKeys.PROGRAMS, false); cursor.next(); ) {
        Program program =
            ProgramRecords.toProgram(Records.parse(ProgramRecord.parser(), cursor.value()));
        databases.computeIfPresent(
            program.database(),
            (name, database) ->
                database.with(database.programs().with(program.fullName(), program)));
      }
    }
    publish(empty -> new Schema(1, databases), List.of(), relations, Set.of());
  }

  /**
   * @param untouched new storage to which nothing has been written, and so need not be read
   */
  synchronized void publish(
      UnaryOperator<Schema> change,
      List<Relation> removed,
      List<Relation> added,
      Set<Integer> untouched) {
    Set<Integer> dropped = new HashSet<>();
    for (Relation relation : removed) {
      if (relation instanceof Table table) {
        dropped.add(table.clusteredKey().storageId());
      }
    }
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (Relation relation : added) {
        if (relation instanceof Table table) {
          int storageId = table.clusteredKey().storageId();
          dropped.remove(storageId);
          states.put(
              table,
              statesByStorage.computeIfAbsent(
                  storageId,
                  id ->
                      untouched.contains(id)
                          ? new TableState(table, 0, 0)
                          : TableState.load(table, store, cursor)));
        }
      }
    }
    schema = change.apply(schema);
    removed.forEach(states.keySet()::remove);
    dropped.forEach(statesByStorage::remove);
  }

  /** The caller raises the stored counter, so that the id is not issued again. */
  int newStorageId() {
    int id = (int) storageIds.draw(1, Integer.MAX_VALUE);
    if (id == Integer.MAX_VALUE) {
      throw new SqlException(ErrorCode.STORAGE_ERROR, "no ids are left for tables and indexes");
    }

    return id;
  }

  public Store store() {
    return store;
  }

  /** The current schema. */
  public Schema schema() {
    return schema;
  }

  boolean isCurrent(Table table) {
    return states.containsKey(table);
  }

  /**
   * The state of a table, which all its versions share while they keep the same rows. One that has
   * just been replaced gets a stand-in: its statement is planned again before it runs.
   */
  public TableState state(Table table) {
    TableState state = statesByStorage.get(table.clusteredKey().storageId());
    return state != null ? state : new TableState(table, 0, 0);
  }

  /** Zero for a table that has just been replaced. */
  public long lastAutoIncrement(Table table) {
    TableState state = states.get(table);
    return state == null ? 0 : state.autoIncrement().last();
  }

  /** Empty for a system table, or one that has just been replaced. */
  public TableStatistics statistics(Table table) {
    TableState state = states.get(table);
    return state == null ? TableStatistics.EMPTY : state.statistics();
  }

  /** When an event was last started, or null if it never was. */
  public @Nullable Instant lastRun(Event event) {
    long seconds = store.counter(CatalogKeys.lastRun(event.fullName()));
    return seconds == 0 ? null : Instant.ofEpochSecond(seconds);
  }

  /** It is durable when the call returns, so that a restart does not repeat the run. */
  public void noteRun(Event event, Instant moment) {
    Transaction transaction = store.newTransaction();
    transaction.raiseCounter(CatalogKeys.lastRun(event.fullName()), moment.getEpochSecond());
    transaction.commitAndSync();
  }

  /**
   * Starts the session of a connection that runs its transactions on the given object.
   *
   * @param cancelled ends the session's waits and analyses early, when it turns true
   */
  public CatalogSession newSession(Transaction transaction, BooleanSupplier cancelled) {
    return new CatalogSession(this, transaction, cancelled);
  }

  @Override
  public void close() {
    statisticsKeeper.close();
  }
}
