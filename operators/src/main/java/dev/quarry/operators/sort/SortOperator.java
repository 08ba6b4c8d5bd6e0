package dev.quarry.operators.sort;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.RowLimit;
import dev.quarry.operators.join.RuntimeFilter;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts its input, stably, and in runs on disk if it does not fit in memory. Under a limit it is a
 * top-N: it keeps only the rows that can still be among the first, and leaves skipping and stopping
 * to a {@link LimitOperator} above it. Rows that will be skipped, or that are only one share of the
 * candidates, come in any order.
 */
public final class SortOperator implements Operator {
  private final Operator input;
  private final KeyOrder order;
  private final int width;
  private final RowLimit limit;
  private final EvaluationContext context;
  private final Projection withKeys;
  private final Workspace workspace;

  private ColumnChunk buffer;
  private SortedChunks output;
  private @Nullable Cutoff cutoff;
  private @Nullable RuntimeFilter wantedKeys;
  private @Nullable SpilledRuns runs;
  private @Nullable Operator merged;
  private boolean sorted;

  public SortOperator(
      Operator input, List<SortKey> keys, RowLimit limit, Scope scope, Resources resources) {
    this(input, new KeyOrder(keys, scope.input()), scope.input().size(), limit, scope, resources);
  }

  private SortOperator(
      Operator input, KeyOrder order, int width, RowLimit limit, Scope scope, Resources resources) {
    this.input = input;
    this.order = order;
    this.width = width;
    this.limit = limit;
    context = scope.context();
    withKeys = new Projection(order.columns, scope);
    workspace = new Workspace(resources, context);
    buffer = new ColumnChunk(order.types);
    output = new SortedChunks(order.types.subList(0, width));
  }

  /** Sorts each lane on its own thread, and merges them. */
  public static Operator of(
      List<Operator> lanes, List<SortKey> keys, Scope scope, Resources resources) {
    RowLimit limit = RowLimit.NONE;
    if (lanes.size() == 1) {
      return new SortOperator(lanes.get(0), keys, limit, scope, resources);
    }
    KeyOrder order = new KeyOrder(keys, scope.input());
    List<Operator> sorts =
        lanes.stream()
            .<Operator>map(
                lane -> new SortOperator(lane, order, order.types.size(), limit, scope, resources))
            .toList();
    return new MergeOperator(
        sorts, order, scope.input().size(), scope.context(), resources.workers());
  }

  /** Keeps a scan informed of the values of the first key that a top-N can still use. */
  public void inform(RuntimeFilter filter) {
    wantedKeys = filter;
  }

  @Override
  public void open() {
    sorted = false;
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (!sorted) {
      sortInput();
      sorted = true;
    }
    return merged != null ? merged.next(wanted) : output.next();
  }

  private void sortInput() {
    long keep = limit.rowsToRead(context);
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null && keep > 0;
        chunk = input.next(Chunk.CAPACITY)) {
      Chunk rows = withKeys.apply(chunk);
      Chunk candidates = cutoff == null ? rows : cutoff.rowsBefore(rows);
      if (candidates.size() == 0) {
        continue;
      }
      buffer.appendAll(candidates);
      if (buffer.size() >= Chunk.CAPACITY && buffer.size() / 2 >= keep) {
        keepFirst((int) keep);
      }
      if (!workspace.fits(
          buffer.retainedBytes() + RowSorter.workingBytes(order, buffer), buffer.size())) {
        spill(keep);
      }
    }
    if (runs == null) {
      output.start(
          buffer,
          sortBuffer(new Wanted(limit.skips() ? limit.rowsToSkip(context) : keep - 1, keep)),
          (int) Math.min(keep, buffer.size()));
    } else {
      merged = spill(keep).merge(width);
    }
  }

  private int[] sortBuffer(Wanted wanted) {
    int[] positions =
        buffer.size() == 0 ? IntArrays.EMPTY_ARRAY : RowSorter.sort(order, buffer, wanted);
    context.checkCancelled();
    return positions;
  }

  private void keepFirst(int count) {
    ColumnChunk kept = new ColumnChunk(order.types);
    kept.appendRows(buffer, sortBuffer(new Wanted(count - 1, count)), count);
    buffer = kept;
    cutoff = new Cutoff(order, kept, count - 1);
    if (wantedKeys != null) {
      wantedKeys.publish(cutoff.firstKeys());
    }
  }

  private SpilledRuns spill(long keep) {
    if (runs == null) {
      runs = new SpilledRuns(order, workspace, context);
    }
    runs.add(buffer, sortBuffer(new Wanted(0, keep)), (int) Math.min(keep, buffer.size()));
    buffer = new ColumnChunk(order.types);
    workspace.releaseMemory();
    return runs;
  }

  @Override
  public void close() {
    input.close();
    if (workspace.release()) {
      buffer = new ColumnChunk(order.types);
      output = new SortedChunks(order.types.subList(0, width));
    }
    if (wantedKeys != null) {
      wantedKeys.publish(null);
    }
    buffer.clear();
    output.stop();
    cutoff = null;
    runs = null;
    merged = null;
  }
}
