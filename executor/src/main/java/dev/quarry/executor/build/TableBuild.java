package dev.quarry.executor.build;

import dev.quarry.catalog.TableChange;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.lock.Admission;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.executor.write.EntrySink;
import dev.quarry.executor.write.Transfer;
import dev.quarry.executor.write.TransferLane;
import dev.quarry.executor.write.WriteContext;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.kv.BulkLoad;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.RepeatedKeyException;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import dev.quarry.operators.Resources;
import dev.quarry.types.text.ByteBuilder;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Fills new storage from a table's rows. It loads a snapshot on all cores, and then moves from
 * snapshot to snapshot by the rows that have changed, until so few are left that writers can wait
 * for them. The storage always matches one snapshot exactly, so a duplicate in it is a true one.
 */
public final class TableBuild {

  /** Writers that outrun the build for so many rounds have to wait for it. */
  private static final int MAX_ROUNDS = 12;

  private static final int REGIONS_PER_LANE = 8;
  private static final int WRITES_PER_COMMIT = 4_000;

  private final Transfer transfer;
  private final WriteContext writes;
  private final EvaluationContext context;
  private final Store store;
  private final Resources resources;
  private final int space;

  public TableBuild(
      Transfer transfer,
      WriteContext writes,
      EvaluationContext context,
      Store store,
      Resources resources) {
    this.transfer = transfer;
    this.writes = writes;
    this.context = context;
    this.store = store;
    this.resources = resources;
    space = transfer.source().clusteredKey().storageId();
  }

  /**
   * Others may read the table meanwhile, but not write it. Returns the count of rows.
   *
   * @param change has the table to itself before and after the call
   */
  public long runWithoutWriters(TableChange change) {
    change.admit(Admission.READS);
    long rows;
    try (Snapshot snapshot = store.newestSnapshot()) {
      rows = load(snapshot);
    }
    change.admit(Admission.NOTHING);
    return rows;
  }

  /**
   * Others may read and write the table meanwhile, so the transfer must be {@linkplain
   * Transfer#isRepeatable repeatable}. Returns the count of rows at the end.
   *
   * @param change has the table to itself before and after the call
   */
  public long runWithWriters(TableChange change) {
    Snapshot built = store.newestSnapshot();
    try (ChangeLog log = ChangeLog.open(store, space, resources.memory().limit() / 8)) {
      change.admit(Admission.READS_AND_WRITES);
      long rows = load(built);
      boolean isLast = false;
      for (int round = 1; !isLast; round++) {
        if (log.hasAtMost(log.few(), built) || round == MAX_ROUNDS) {
          change.admit(Admission.NOTHING);
          // The transactions that this has waited for may have been large.
          isLast = log.hasAtMost(2 * log.few(), built) || round == MAX_ROUNDS;
          change.admit(isLast ? Admission.NOTHING : Admission.READS_AND_WRITES);
        }
        RowChanges changes = log.advance(built);
        built = changes.after();
        try {
          rows += replay(changes);
        } finally {
          changes.before().close();
        }
      }
      return rows;
    } finally {

      built.close();
    }
  }

  /**
   * Writes the rows of some partitions to those that replace them, in the change's own transaction,
   * since the storage is in use. Others may read the table meanwhile.
   *
   * @param change has the table to itself before and after the call
   */
  public void move(List<Partition> from, TableChange change, Transaction transaction) {
    change.admit(Admission.READS);
    EntrySink sink =
        (key, value, unique) -> {
          transaction.put(key.data(), key.length(), value.data(), value.length());
          return true;
        };
    try (Snapshot snapshot = store.newestSnapshot();
        Cursor rows = snapshot.openCursor()) {
      // Such a table has no foreign keys, so the lane reads no parents with the cursor.
      TransferLane lane = new TransferLane(transfer, writes, rows, new AtomicLong(), sink);
      for (Partition partition : from) {
        for (rows.seek(KeyCodec.range(transfer.source().clusteredKey(), partition), false);
            rows.next(); ) {
          lane.add(rows.value());
        }
      }
      lane.flush();
    }
    change.admit(Admission.NOTHING);
  }

  private long load(Snapshot snapshot) {
    try (BulkLoad load = store.newBulkLoad(context::isCancelled)) {
      List<BulkLoad.Lane> lanes = new CopyOnWriteArrayList<>();
      long rows =
          scan(
              snapshot,
              () -> {
                BulkLoad.Lane lane = load.newLane();
                lanes.add(lane);
                return (key, value, unique) -> {
                  lane.add(key.data(), key.length(), value.data(), value.length());
                  return true;
                };
              });
      resources.workers().runAll(lanes.size(), context, lane -> lanes.get(lane).finish());
      load.store();
      return rows;
    } catch (RepeatedKeyException repeated) {
      // The message shows values, which a key does not give back: a row that has them fails.
      byte[] taken = repeated.key();
      scan(
          snapshot,
          () ->
              (key, value, unique) ->
                  Keys.compare(key.data(), key.length(), taken, taken.length) != 0);
      throw repeated;
    }
  }

  /** Gives each lane's entries to a sink of its own, and returns the count of rows. */
  private long scan(Snapshot snapshot, Supplier<EntrySink> sinks) {
    int lanes = transfer.numbersRows() ? 1 : resources.workers().parallelism();
    Queue<KeyRange> regions =
        new ConcurrentLinkedQueue<>(
            store.regions(KeyRange.ofSpace(space), lanes * REGIONS_PER_LANE));
    AtomicLong count = new AtomicLong();
    resources
        .workers()
        .runAll(
            Math.min(lanes, regions.size()),
            context,
            unused -> {
              try (Cursor rows = snapshot.openCursor();
                  Cursor parents = snapshot.openCursor()) {
                TransferLane lane = new TransferLane(transfer, writes, parents, count, sinks.get());
                for (KeyRange region; (region = regions.poll()) != null; ) {
                  for (rows.seek(region, false); rows.next(); ) {
                    lane.add(rows.value());
                  }
                }
                lane.flush();
              }
            });
    return count.get();
  }

  /** Removals go first, since two rows may have swapped a key. Returns the growth in rows. */
  private long replay(RowChanges changes) {
    AtomicLong removed = new AtomicLong();
    AtomicLong added = new AtomicLong();
    try (Replay replay = new Replay(store.newTransaction());
        Cursor parents = changes.after().openCursor()) {
      TransferLane removals = new TransferLane(transfer, writes, parents, removed, replay::delete);
      changes.forEachRemoved(context, removals::add);
      removals.flush();
      TransferLane additions = new TransferLane(transfer, writes, parents, added, replay::write);
      changes.forEachAdded(context, additions::add);
      additions.flush();
      replay.commit();
    }
    return added.get() - removed.get();
  }

  /** Writes in small commits: nobody sees the storage, so they need not be one. */
  private static final class Replay implements AutoCloseable {
    private final Transaction transaction;
    private int uncommitted;

    Replay(Transaction transaction) {
      this.transaction = transaction;
    }

    boolean delete(ByteBuilder key, ByteBuilder unusedValue, boolean unusedUnique) {
      commitIfDue();
      transaction.delete(key.data(), key.length());
      return true;
    }

    boolean write(ByteBuilder key, ByteBuilder value, boolean unique) {
      commitIfDue();
      if (unique) {
        return transaction.insert(
            key.data(), key.length(), value.data(), value.length(), LockMode.SHARED);
      }
      transaction.put(key.data(), key.length(), value.data(), value.length());
      return true;
    }

    private void commitIfDue() {
      if (++uncommitted == WRITES_PER_COMMIT) {
        commit();
      }
    }

    /** The schema change's own commit syncs them. */
    void commit() {
      StoreException.throwIfFailed(transaction.commit());
      uncommitted = 0;
    }

    @Override
    public void close() {
      transaction.rollback();
    }
  }
}
