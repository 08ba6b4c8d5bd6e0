package dev.quarry.catalog;

import com.google.common.collect.Iterables;
import dev.quarry.catalog.lock.GlobalReadLock;
import dev.quarry.catalog.lock.MetadataLocks;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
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

  /** Null unless the store is shared with other nodes. */
  final @Nullable Peers peers;

  @SuppressWarnings("NullAway") // the peers use only the store until they join
  private Catalog(Store store) {
    this.store = store;
    Cluster cluster = store.cluster();
    peers = cluster == null ? null : new Peers(this, cluster);
    byte[] key = CatalogKeys.lastStorageId();
    storageIds = peers == null ? new Sequence(store.counter(key)) : peers.sequence(key);
  }

  public static Catalog open(Store store) {
    Catalog catalog = new Catalog(store);
    if (catalog.peers == null) {
      new SchemaLoader(catalog)
          .load(List.of(), (table, cursor) -> TableState.load(table, store, cursor));
      catalog.dropLeftovers();
    } else {
      catalog.peers.watch(CatalogKeys.STATISTICS, catalog.statisticsKeeper::adopt);
      catalog.peers.join();
    }
    catalog.statisticsKeeper.start();
    return catalog;
  }

  /** Drops the storage that killed servers have left behind. */
  void dropLeftovers() {
    UnpublishedStorage.dropLeftovers(store);
    DroppedPartitions.dropLeftovers(states.keySet(), store);
  }

  /**
   * @param newState makes the state of a table whose rows are in new storage
   */
  synchronized void publish(
      UnaryOperator<Schema> change,
      List<Relation> removed,
      List<Relation> added,
      Function<Table, TableState> newState) {
    Set<Integer> dropped = new HashSet<>();
    for (Table table : Iterables.filter(removed, Table.class)) {
      dropped.add(table.clusteredKey().storageId());
    }
    // Reading a state may fail, and must then leave no table behind that seems current.
    Map<Table, TableState> fresh = new HashMap<>();
    for (Table table : Iterables.filter(added, Table.class)) {
      int storageId = table.clusteredKey().storageId();
      dropped.remove(storageId);
      fresh.put(table, statesByStorage.computeIfAbsent(storageId, id -> newState.apply(table)));
    }
    states.putAll(fresh);
    schema = change.apply(schema);
    removed.forEach(states.keySet()::remove);
    dropped.forEach(statesByStorage::remove);
  }

  /** The state of a table that has no rows yet, and that no other session knows. */
  TableState newPrivateState(Table table) {
    return new TableState(table, new Sequence(0), peers == null ? new Sequence(0) : peers.rowIds());
  }

  /** Issues numbers for sessions, which no other node has. It does not wait for the store. */
  public Sequence newSessionIds() {
    return peers == null ? new Sequence(0) : peers.newSessionIds();
  }

  /** The listener is called when another node may have changed the stored programs. */
  public void watchPrograms(Runnable listener) {
    if (peers != null) {
      peers.watch(CatalogKeys.PROGRAMS, keys -> listener.run());
    }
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
    return state != null ? state : newPrivateState(table);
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

  /**
   * Notes a run, durably, so that a restart does not repeat it. Returns false if it is not this
   * node's to make.
   */
  public boolean claimRun(Event event, Instant due, Instant now) {
    if (peers != null) {
      return peers.claimRun(event, due.getEpochSecond());
    }
    Transaction transaction = store.newTransaction();
    transaction.raiseCounter(CatalogKeys.lastRun(event.fullName()), now.getEpochSecond());
    transaction.commitAndSync();
    return true;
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
    if (peers != null) {
      peers.close();
    }
    statisticsKeeper.close();
  }
}
