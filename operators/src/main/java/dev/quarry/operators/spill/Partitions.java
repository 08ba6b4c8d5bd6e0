package dev.quarry.operators.spill;

import dev.quarry.expression.Expression;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One lane's rows, divided by the hash of their keys, and spilled when memory is short. A few rows
 * stay undivided, and so keep their order.
 */
public final class Partitions {
  private static final int BITS = 6;
  public static final int COUNT = 1 << BITS;

  /** Each level divides a partition of the last one by the next bits of the hash. */
  public static final int LEVELS = 4;

  private static final int MAX_UNDIVIDED_PAGES = 4;

  private final List<SqlType> types;
  private final List<Expression> keys;
  private final Scope scope;
  private final int level;
  private final Workspace workspace;
  private final RowStore undivided;
  private @Nullable Dealer dealer;
  private long rowsInMemory;

  /** Without keys the rows are never divided. */
  public Partitions(List<Expression> keys, int level, Scope scope, Resources resources) {
    this.keys = keys;
    this.level = level;
    this.scope = scope;
    types = scope.inputTypes();
    workspace = new Workspace(resources, scope.context());
    undivided = new RowStore(types, workspace);
  }

  /** Copies the rows of a chunk that starts with the scope's columns. */
  public void add(Chunk chunk) {
    rowsInMemory += chunk.size();
    if (dealer != null) {
      dealer.deal(chunk);
    } else {
      undivided.append(chunk);
      if (undivided.size() > (long) MAX_UNDIVIDED_PAGES * workspace.rowsPerPage()) {
        divide();
      }
    }
    if (!workspace.fits(
        dealer == null ? undivided.memoryBytes() : dealer.memoryBytes(), rowsInMemory)) {
      divide();
      spill();
    }
  }

  /** Adds all rows of an open operator. */
  public void addAll(Operator input) {
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null;
        chunk = input.next(Chunk.CAPACITY)) {
      add(chunk);
    }
    if (workspace.hasSpilled()) {
      spill(); // whoever reads the partitions needs the memory
    }
  }

  private void spill() {
    undivided.spill();
    for (int partition = 0; dealer != null && partition < COUNT; partition++) {
      dealer.stores[partition].spill();
    }
    rowsInMemory = 0;
    workspace.releaseMemory();
  }

  public boolean isDivided() {
    return dealer != null;
  }

  /** Divides the rows now, however few they are. */
  public void divide() {
    if (dealer != null || keys.isEmpty()) {
      return;
    }
    dealer = new Dealer();
    Operator rows = new StoreScan(List.of(undivided));
    for (Chunk chunk = rows.next(Chunk.CAPACITY);
        chunk != null;
        chunk = rows.next(Chunk.CAPACITY)) {
      dealer.deal(chunk);
    }
    undivided.clear();
  }

  /** All lanes' rows of one partition. Undivided rows count as the only partition. */
  public static List<RowStore> storesOf(int partition, List<Partitions> lanes) {
    List<RowStore> stores = new ArrayList<>(lanes.size());
    for (Partitions lane : lanes) {
      stores.add(lane.dealer == null ? lane.undivided : lane.dealer.stores[partition]);
    }
    return stores;
  }

  public void release() {
    dealer = null;
    rowsInMemory = 0;
    undivided.clear();
    workspace.release();
  }

  private final class Dealer {
    final RowStore[] stores = new RowStore[COUNT];
    private final Projection keyValues = new Projection(keys, scope);
    private final List<Ordering> orderings =
        keys.stream().map(key -> Ordering.of(key.type())).toList();
    private final int[] ends = new int[COUNT];
    private long[] hashes = {};
    private int[] byPartition = {};
    private int[] rows = {};

    Dealer() {
      Arrays.setAll(stores, partition -> new RowStore(types, workspace));
    }

    void deal(Chunk chunk) {
      int size = chunk.size();
      hashes = Capacities.atLeast(hashes, size);
      byPartition = Capacities.atLeast(byPartition, size);
      rows = Capacities.atLeast(rows, size);
      Arrays.fill(hashes, 0, size, 0);
      Chunk values = keyValues.apply(chunk);
      for (int key = 0; key < orderings.size(); key++) {
        orderings.get(key).addToHashes(values.column(key), hashes);
      }
      sortByPartition(size);
      int start = 0;
      for (int partition = 0; partition < COUNT; partition++) {
        int count = ends[partition] - start;
        System.arraycopy(byPartition, start, rows, 0, count);
        stores[partition].append(chunk, rows, count);
        start += count;
      }
    }

    /** The high bits choose, since the hash tables that follow use the low ones. */
    private void sortByPartition(int size) {
      int shift = Long.SIZE - BITS * (level + 1);
      Arrays.fill(ends, 0);
      for (int row = 0; row < size; row++) {
        rows[row] = (int) (hashes[row] >>> shift) & (COUNT - 1);
        ends[rows[row]]++;
      }
      for (int partition = 0, start = 0; partition < COUNT; partition++) {
        int count = ends[partition];
        ends[partition] = start;
        start += count;
      }
      for (int row = 0; row < size; row++) {
        byPartition[ends[rows[row]]++] = row;
      }
    }

    long memoryBytes() {
      long bytes = 0;
      for (RowStore store : stores) {
        bytes += store.memoryBytes();
      }
      return bytes;
    }
  }
}
