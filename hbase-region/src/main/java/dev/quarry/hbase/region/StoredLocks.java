package dev.quarry.hbase.region;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.quarry.hbase.proto.StoredLock;
import dev.quarry.hbase.region.LockTable.Hold;
import dev.quarry.hbase.wire.Layout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;

/**
 * Keeps in cells the locks that must outlast the region's memory: prewritten ones always, and all
 * others when the region closes. A crash loses those others, which their commits then notice.
 *
 * <p>Each cell has a qualifier of its own, the transaction and a random number, since HBase's
 * deletion of one would hide any later cell of the same name and time.
 */
final class StoredLocks {
  private static final long TIME = 1;

  private final Cells cells;
  private final LockTable locks;

  StoredLocks(Cells cells, LockTable locks) {
    this.cells = cells;
    this.locks = locks;
  }

  void load() {
    try (Cells.Reader stored = cells.read(new Scan().addFamily(Layout.LOCKS))) {
      for (Cell cell; (cell = stored.next()) != null; ) {
        ByteBuffer name = ByteBuffer.wrap(CellUtil.cloneQualifier(cell));
        long transaction = name.getLong();
        StoredLock lock = parse(CellUtil.cloneValue(cell));
        Hold hold = locks.grant(transaction, Cells.key(cell), lock.getExclusive());
        hold.cell = name.getLong();
        hold.prewritten = lock.hasPrimary();
        if (hold.prewritten) {
          locks.notePrewrite(transaction, lock.getPrimary());
        }
      }
    }
  }

  void storeAll() {
    List<Hold> inMemory = locks.allHolds().stream().filter(hold -> !hold.prewritten).toList();
    for (List<Hold> holds : Iterables.partition(inMemory, Cells.KEYS_PER_WRITE)) {
      store(holds, i -> StoredLock.newBuilder());
    }
  }

  /** Gives each lock a new cell, in place of any that it has. */
  void store(List<Hold> holds, IntFunction<StoredLock.Builder> contents) {
    long cell = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    List<Mutation> mutations = deletions(holds);
    for (int i = 0; i < holds.size(); i++) {
      Hold hold = holds.get(i);
      byte[] lock = contents.apply(i).setExclusive(hold.exclusive).build().toByteArray();
      mutations.add(
          new Put(hold.key.toByteArray()).addColumn(Layout.LOCKS, name(hold, cell), TIME, lock));
    }
    cells.write(mutations);
    holds.forEach(hold -> hold.cell = cell);
  }

  StoredLock read(Hold hold) {
    return parse(requireNonNull(cells.get(hold.key, Layout.LOCKS, name(hold, hold.cell))));
  }

  /** Those of the cells that the locks have. */
  static List<Mutation> deletions(List<Hold> holds) {
    List<Mutation> deletions = new ArrayList<>();
    for (Hold hold : holds) {
      if (hold.cell != 0) {
        deletions.add(
            new Delete(hold.key.toByteArray())
                .addColumns(Layout.LOCKS, name(hold, hold.cell), TIME));
      }
    }
    return deletions;
  }

  void release(List<Hold> holds) {
    cells.write(deletions(holds));
    locks.release(holds);
  }

  private static byte[] name(Hold hold, long cell) {
    return ByteBuffer.allocate(2 * Long.BYTES).putLong(hold.transaction()).putLong(cell).array();
  }

  private static StoredLock parse(byte[] bytes) {
    try {
      return StoredLock.parseFrom(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
