package dev.quarry.operators.sort;

import com.google.common.collect.Lists;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.operators.Operator;
import dev.quarry.operators.spill.RowStore;
import dev.quarry.operators.spill.StoreScan;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.types.vector.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sorted runs that a sort has written to its file. */
final class SpilledRuns {
  /** Each run that is being merged holds two pages in memory. */
  private static final int MAX_MERGED = 64;

  private final KeyOrder order;
  private final Workspace workspace;
  private final EvaluationContext context;
  private List<RowStore> runs = new ArrayList<>();

  SpilledRuns(KeyOrder order, Workspace workspace, EvaluationContext context) {
    this.order = order;
    this.workspace = workspace;
    this.context = context;
  }

  /** Writes the first {@code count} of the rows in that order. */
  void add(Chunk rows, int[] positions, int count) {
    SortedChunks sorted = new SortedChunks(order.types);
    sorted.start(rows, positions, count);
    runs.add(write(sorted::next));
  }

  private RowStore write(Supplier<@Nullable Chunk> chunks) {
    RowStore run = new RowStore(order.types, workspace);
    for (Chunk chunk = chunks.get(); chunk != null; chunk = chunks.get()) {
      context.checkCancelled();
      run.append(chunk);
      run.spill();
    }
    return run;
  }

  /** An open operator over the first columns of all runs' rows. */
  Operator merge(int width) {
    while (runs.size() > MAX_MERGED) {
      List<RowStore> longer = new ArrayList<>();
      for (List<RowStore> some : Lists.partition(runs, MAX_MERGED)) {
        Operator merged = merge(some, order.types.size());
        longer.add(write(() -> merged.next(Chunk.CAPACITY)));
      }
      runs = longer;
    }
    return merge(runs, width);
  }

  private Operator merge(List<RowStore> some, int width) {
    Operator merged =
        new MergeOperator(
            some.stream().<Operator>map(run -> new StoreScan(List.of(run))).toList(),
            order,
            width,
            context,
            null);
    merged.open();
    return merged;
  }
}
