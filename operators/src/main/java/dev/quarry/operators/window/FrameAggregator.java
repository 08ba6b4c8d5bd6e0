package dev.quarry.operators.window;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.aggregate.Accumulator;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.window.Frame;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * An aggregate over each row's frame. A frame that only grows is carried on from the last row's.
 * Any other is put together from the partial states of a tree of blocks, in logarithmic time.
 */
final class FrameAggregator {
  private static final int FAN_OUT = 16;

  private final AggregateCall call;
  private final SortedRows rows;
  private final EvaluationContext context;
  private final Accumulator frame;

  /** Level 0 has the arguments. Each further one has the state of every full block of the last. */
  private final List<Level> levels = new ArrayList<>();

  private final int[] positions = new int[Chunk.CAPACITY];
  private final int[] groups = new int[Chunk.CAPACITY];

  private record Level(Vector[] columns, Vector[] gathered, int size) {
    Level(Vector[] columns, List<SqlType> types, int size) {
      this(columns, vectorsOf(types), size);
    }
  }

  FrameAggregator(AggregateCall call, SortedRows rows, EvaluationContext context) {
    this.call = call;
    this.rows = rows;
    this.context = context;
    frame = call.newAccumulator(context);
    frame.grow(1);
    levels.add(
        new Level(
            call.arguments().stream().map(rows::valuesOf).toArray(Vector[]::new),
            Scope.typesOf(call.arguments()),
            rows.size));
  }

  private static Vector[] vectorsOf(List<SqlType> types) {
    return types.stream().map(Vector::of).toArray(Vector[]::new);
  }

  void append(Frame bounds, Vector result) {
    int[] starts = rows.frameEdges(bounds, false);
    int[] ends = rows.frameEdges(bounds, true);
    int start = 0;
    int end = 0;
    for (int row = 0; row < rows.size; row++) {
      context.checkCancelled();
      if (starts[row] != start || ends[row] < end) {
        frame.clear(1);
        start = starts[row];
        end = start;
      }
      if (ends[row] > end) {
        add(0, end, ends[row]);
        end = ends[row];
      }
      frame.appendResult(0, 1, result);
    }
  }

  /** Takes in some entries of a level: the whole blocks among them from the level above. */
  private void add(int level, int first, int end) {
    if (end - first < 2 * FAN_OUT || !call.isSplittable()) {
      feed(frame, level, first, end, false);
      return;
    }
    if (level + 1 == levels.size()) {
      buildLevelAbove(level);
    }
    int firstBlock = (first + FAN_OUT - 1) / FAN_OUT;
    feed(frame, level, first, firstBlock * FAN_OUT, false);
    add(level + 1, firstBlock, end / FAN_OUT);
    feed(frame, level, end / FAN_OUT * FAN_OUT, end, false);
  }

  private void buildLevelAbove(int level) {
    int blocks = levels.get(level).size / FAN_OUT;
    Accumulator byBlock = call.newAccumulator(context);
    byBlock.grow(blocks);
    feed(byBlock, level, 0, blocks * FAN_OUT, true);
    Vector[] states = vectorsOf(call.stateTypes());
    byBlock.appendState(0, blocks, states);
    levels.add(new Level(states, call.stateTypes(), blocks));
  }

  private void feed(Accumulator target, int level, int first, int end, boolean byBlock) {
    Level source = levels.get(level);
    for (int from = first; from < end; from += Chunk.CAPACITY) {
      int count = Math.min(Chunk.CAPACITY, end - from);
      for (int i = 0; i < count; i++) {
        positions[i] = from + i;
        groups[i] = byBlock ? (from + i) / FAN_OUT : 0;
      }
      for (int column = 0; column < source.columns.length; column++) {
        source.gathered[column].gather(source.columns[column], positions, count);
      }
      if (level == 0) {
        target.add(source.gathered, groups, count);
      } else {
        target.merge(source.gathered, groups, count);
      }
    }
  }
}
