package dev.quarry.catalog;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import dev.quarry.catalog.lock.Mirrors;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.proto.ChangeNotice;
import dev.quarry.catalog.proto.NoticeRecord;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.types.Lists;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a catalog in step with those of the other nodes of its cluster. Whoever commits to the
 * catalog names the keys in a notice, and waits until all have read them again. If it leaves before
 * that, all read everything again, and only then let go of its claims.
 */
final class Peers implements Cluster.Member {
  private static final Logger LOG = LoggerFactory.getLogger(Peers.class);

  /** Beyond this, scanning the catalog is quicker than reading key by key. */
  private static final int MAX_NAMED_KEYS = 200;

  private static final long ROW_IDS_PER_BLOCK = 1 << 20;
  private static final long SESSION_IDS_PER_BLOCK = 1 << 12;
  private static final Duration STEP = Duration.ofSeconds(1);
  private static final Duration RETRY_INTERVAL = Duration.ofMillis(200);

  /** A node that cannot reach the store is expelled well before this. */
  private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(2);

  private static final List<ByteString> ALL_KEYS = List.of();

  private final Catalog catalog;
  private final Store store;
  private final Cluster cluster;
  private final SchemaLoader loader;
  private final Sequence rowIds;
  private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  private record Watcher(KeyRange range, Consumer<List<ByteString>> reader) {}

  Peers(Catalog catalog, Cluster cluster) {
    this.catalog = catalog;
    this.cluster = cluster;
    store = catalog.store();
    loader = new SchemaLoader(catalog);
    rowIds = new BlockSequence(sequence(CatalogKeys.lastRowId()), ROW_IDS_PER_BLOCK);
  }

  void join() {
    loader.load(ALL_KEYS, this::stateToAnalyze);
    cluster.join(this);
    // A node may have committed and left meanwhile.
    loader.load(ALL_KEYS, this::stateToAnalyze);
    persevere(catalog::dropLeftovers);
  }

  SharedSequence sequence(byte[] key) {
    return new SharedSequence(store, cluster, key);
  }

  /** One sequence serves all tables, so that rows keep their ids when a table is rewritten. */
  Sequence rowIds() {
    return rowIds;
  }

  Sequence newSessionIds() {
    return new BlockSequence(sequence(CatalogKeys.lastSessionId()), SESSION_IDS_PER_BLOCK);
  }

  private TableState state(Table table, Cursor cursor) {
    int storageId = table.clusteredKey().storageId();
    TableState state =
        new TableState(table, sequence(CatalogKeys.autoIncrement(storageId)), rowIds);
    state.adoptSavedStatistics(table, cursor);
    return state;
  }

  /** Only the node that has made a table, or has just started, looks whether it needs analysis. */
  private TableState stateToAnalyze(Table table, Cursor cursor) {
    TableState state = state(table, cursor);
    state.countsIncomplete =
        state.analyzed.rowCount() == 0
            && !cursor.isEmpty(KeyRange.ofSpace(table.clusteredKey().storageId()));
    return state;
  }

  /** The reader gets the keys of the range that another node has changed, or none if any may be. */
  void watch(KeyRange range, Consumer<List<ByteString>> reader) {
    watchers.add(new Watcher(range, reader));
  }

  /** Has all nodes, this one first, read keys of the schema that a commit may have written. */
  void publish(List<byte[]> keys) {
    if (!keys.isEmpty()) {
      persevere(() -> loader.load(named(keys), this::stateToAnalyze));
      announce(keys);
    }
  }

  /** For a watched key, after a commit whose outcome this node does not know either. */
  void rereadEverywhere(byte[] key) {
    persevere(() -> reread(named(List.of(key))));
    announce(List.of(key));
  }

  /** Returns once all other nodes have read the keys again. */
  void announce(List<byte[]> keys) {
    persevere(
        () -> {
          try (Cluster.Notice notice = post(keys)) {
            while (!notice.awaitAcknowledged(STEP)) {
              if (closed) {
                throw new StoreException(StoreException.Reason.CLOSED, "The node is closing");
              }
            }
          }
        });
  }

  /** For what is not worth waiting for a node that is slow. */
  void mention(byte[] key) {
    try (Cluster.Notice notice = post(List.of(key))) {
      notice.awaitAcknowledged(STEP);
    }
  }

  private Cluster.Notice post(List<byte[]> keys) {
    return cluster.post(
        NoticeRecord.newBuilder()
            .setChange(ChangeNotice.newBuilder().addAllKeys(named(keys)))
            .build()
            .toByteArray());
  }

  private static List<ByteString> named(List<byte[]> keys) {
    return keys.size() > MAX_NAMED_KEYS ? ALL_KEYS : Lists.map(keys, ByteString::copyFrom);
  }

  @Override
  public void follow(Cluster.ForeignNotice notice) {
    NoticeRecord content =
        Records.parse(NoticeRecord.parser(), ByteString.copyFrom(notice.content()));
    switch (content.getSubjectCase()) {
      case CLAIM -> Mirrors.holdClaim(content.getClaim(), notice, catalog.locks);
      case READ_LOCK -> Mirrors.holdReadLock(notice, catalog.globalReadLock);
      case CHANGE -> followChange(content.getChange().getKeysList(), notice);
      case SUBJECT_NOT_SET -> LOG.error("Another node has posted a notice of an unknown kind");
    }
  }

  private void followChange(List<ByteString> keys, Cluster.ForeignNotice notice) {
    try {
      persevere(
          () -> {
            reread(keys);
            notice.acknowledge();
          },
          notice::isWithdrawn);
    } catch (StoreException e) {
      LOG.debug("A change to the catalog was not read", e);
    }
  }

  @Override
  public void left(long node) {
    if (!closed) {
      reread(ALL_KEYS);
      catalog.dropLeftovers();
    }
  }

  private void reread(List<ByteString> keys) {
    List<ByteString> ofSchema = Lists.filter(keys, SchemaLoader::loads);
    if (keys.isEmpty() || !ofSchema.isEmpty()) {
      loader.load(ofSchema, this::state);
    }
    for (Watcher watcher : watchers) {
      List<ByteString> watched = Lists.filter(keys, key -> CatalogKeys.isIn(watcher.range, key));
      if (keys.isEmpty() || !watched.isEmpty()) {
        watcher.reader.accept(watched);
      }
    }
  }

  /** True on one node only, and on none once the event has been changed. */
  boolean claimRun(Event event, long dueSecond) {
    byte[] key = CatalogKeys.lastRun(event.fullName());
    return store.counter(key) < dueSecond
        && Leases.inTurn(
            store,
            "event/" + event.database() + '\0' + event.fullName().key(),
            () -> {
              long last = store.counter(key);
              // Dropping an event clears its counter, before this node need have heard of that.
              loader.load(named(List.of(CatalogKeys.program(event.fullName()))), this::state);
              if (last >= dueSecond || catalog.schema().program(event.fullName()) != event) {
                return false;
              }
              // Nobody else has the lease, so the new value too means that this call has set it.
              long found = cluster.compareAndExchange(key, last, dueSecond);
              return found == last || found == dueSecond;
            });
  }

  private void persevere(Runnable work) {
    long start = System.nanoTime();
    persevere(work, () -> System.nanoTime() - start > LONGEST_OUTAGE.toNanos());
  }

  /** Repeats work that must not be left undone because the store is away for a moment. */
  private void persevere(Runnable work, BooleanSupplier isPointless) {
    while (true) {
      try {
        work.run();
        return;
      } catch (StoreException e) {
        if (closed || e.reason() == StoreException.Reason.CLOSED || isPointless.getAsBoolean()) {
          throw e;
        }
        LOG.warn("The catalog could not be brought up to date yet: {}", e.getMessage());
        Uninterruptibles.sleepUninterruptibly(RETRY_INTERVAL);
      }
    }
  }

  void close() {
    closed = true;
  }
}
