package dev.quarry.operators.join;

import dev.quarry.expression.Expression;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.spill.Partitions;
import dev.quarry.operators.spill.StoreScan;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.types.vector.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A hash join whose built side does not fit in memory. Both sides are divided by the hash of their
 * keys, and each pair of partitions is joined by itself. Rows that cannot be divided, since they
 * have one key or none, are joined a slab of the left side at a time, which suits every type of
 * join.
 */
final class SpilledJoin {
  private final HashJoinLanes join;
  private final BuildSide build;
  private final List<Partitions> probed = new ArrayList<>();
  private final boolean divided;
  private final AtomicInteger taken = new AtomicInteger();

  SpilledJoin(HashJoinLanes join, BuildSide build) {
    this.join = join;
    this.build = build;
    divided = build.overflow().get(0).isDivided();
  }

  void divideProbeSide() {
    List<Operator> lanes = join.probe.lanes();
    List<Expression> keys = divided ? join.probe.keys() : List.of();
    lanes.forEach(
        lane ->
            probed.add(new Partitions(keys, join.share.level(), join.probeScope, join.resources)));
    lanes.forEach(Operator::open);
    join.resources
        .workers()
        .runAll(
            lanes.size(),
            join.probeScope.context(),
            lane -> probed.get(lane).addAll(lanes.get(lane)));
    lanes.forEach(Operator::close);
    probed.forEach(Partitions::divide);
  }

  Operator newLane() {
    return new Lane();
  }

  void release() {
    probed.forEach(Partitions::release);
  }

  private final class Lane implements Operator {
    private final StoreScan built = new StoreScan(List.of());
    private final StoreScan probing = new StoreScan(List.of());
    private final StoreScan left = join.buildLeft ? built : probing;
    private final StoreScan right = join.buildLeft ? probing : built;
    private @Nullable Operator running;
    private @Nullable Slab slab;

    @Override
    public void open() {}

    @Override
    public @Nullable Chunk next(int wanted) {
      while (true) {
        Chunk chunk = running == null ? null : running.next(wanted);
        if (chunk != null) {
          return chunk;
        }
        if (running != null && slab != null && !slab.wasLast) {
          running.close();
          running.open();
        } else if (!startNextPartition()) {
          return null;
        }
      }
    }

    private boolean startNextPartition() {
      close();
      int count = divided ? Partitions.COUNT : 1;
      int partition = taken.get() < count ? taken.getAndIncrement() : count;
      if (partition >= count) {
        return false;
      }
      built.setStores(Partitions.storesOf(partition, build.overflow()));
      probing.setStores(Partitions.storesOf(partition, probed));
      if (left.rows() > 0) {
        running = divided ? joinOfPartition() : joinOfSlabs();
        running.open();
      }
      return true;
    }

    private Operator joinOfPartition() {
      int level = built.rows() == build.rowCount() ? Partitions.LEVELS : join.share.level() + 1;
      // NOT IN needs its right side as the built one, and so cannot go by slabs.
      boolean maySpill = level < Partitions.LEVELS || !join.nullAware;
      return joinOf(left, join.buildLeft, new Share(level, maySpill, build.hasNullKey()));
    }

    private Operator joinOfSlabs() {
      slab = new Slab(left, join.resources);
      return joinOf(slab, true, join.share.inMemory());
    }

    private Operator joinOf(Operator leftRows, boolean buildLeft, Share share) {
      return new HashJoinLanes(
              join.spec,
              join.left.with(leftRows),
              join.right.with(right),
              buildLeft,
              join.nullAware,
              share,
              Map.of(),
              join.resources)
          .lanes()
          .get(0);
    }

    @Override
    public void close() {
      if (running != null) {
        running.close();
      }
      running = null;
      slab = null;
      built.discard();
      probing.discard();
    }
  }

  /**
   * Each time that it is opened, the next rows of a scan, as many as a table in memory can hold.
   */
  private static final class Slab implements Operator {
    private final StoreScan all;
    private final Resources resources;
    private final long bytesPerRow;
    private long rows;
    boolean wasLast;

    Slab(StoreScan all, Resources resources) {
      this.all = all;
      this.resources = resources;
      bytesPerRow = Long.BYTES + all.bytes() / all.rows();
      all.open();
    }

    @Override
    public void open() {
      rows = 0;
    }

    @Override
    public @Nullable Chunk next(int wanted) {
      if (!Workspace.isSmallEnough(rows * bytesPerRow, rows, resources)) {
        return null;
      }
      Chunk chunk = all.next(wanted);
      wasLast = chunk == null;
      rows += chunk == null ? 0 : chunk.size();
      return chunk;
    }

    @Override
    public void close() {}
  }
}
