package dev.quarry.operators.sort;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Workers;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.SelectedChunk;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted inputs, with ties in the order of the inputs. Each round takes from every input's
 * chunk the rows that no later chunk can precede, and sorts those.
 */
final class MergeOperator implements Operator {
  private final List<Operator> inputs;
  private final KeyOrder order;
  private final EvaluationContext context;
  private final @Nullable Workers workers;
  private final @Nullable Chunk[] chunks;
  private final int[] taken;
  private final SelectedChunk part;
  private final SortedChunks output;
  private ColumnChunk round;
  private boolean started;

  /**
   * @param inputs have all of the order's columns
   * @param width how many of those to return
   * @param workers fetch the inputs' first chunks at once, which is when a sort does its work
   */
  MergeOperator(
      List<Operator> inputs,
      KeyOrder order,
      int width,
      EvaluationContext context,
      @Nullable Workers workers) {
    this.inputs = inputs;
    this.order = order;
    this.context = context;
    this.workers = workers;
    chunks = new Chunk[inputs.size()];
    taken = new int[inputs.size()];
    part = new SelectedChunk(order.types);
    round = new ColumnChunk(order.types);
    output = new SortedChunks(order.types.subList(0, width));
  }

  @Override
  public void open() {
    started = false;
    inputs.forEach(Operator::open);
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    Chunk chunk = output.next();
    if (chunk != null) {
      return chunk;
    }
    context.checkCancelled();
    if (!started && workers != null) {
      workers.runAll(inputs.size(), context, this::advance);
    }
    int first = -1;
    for (int input = 0; input < chunks.length; input++) {
      Chunk rows = chunks[input];
      if (started ? rows != null && taken[input] == rows.size() : workers == null) {
        advance(input);
      }
      if (chunks[input] != null && (first < 0 || endsBefore(input, first))) {
        first = input;
      }
    }
    started = true;
    if (first < 0) {
      return null;
    }
    takeUpToEndOf(first);
    output.start(round, RowSorter.sort(order, round), round.size());
    return output.next();
  }

  private void advance(int input) {
    chunks[input] = inputs.get(input).next(Chunk.CAPACITY);
    taken[input] = 0;
  }

  private boolean endsBefore(int input, int other) {
    Chunk left = requireNonNull(chunks[input]);
    Chunk right = requireNonNull(chunks[other]);
    return order.compare(0, left, left.size() - 1, right, right.size() - 1) < 0;
  }

  private void takeUpToEndOf(int first) {
    Chunk bound = requireNonNull(chunks[first]);
    round.clear();
    for (int input = 0; input < chunks.length; input++) {
      Chunk rows = chunks[input];
      if (rows == null) {
        continue;
      }
      int low = taken[input];
      for (int high = rows.size(); low < high; ) {
        int middle = (low + high) >>> 1;
        int side = order.compare(0, rows, middle, bound, bound.size() - 1);
        if (side < 0 || (side == 0 && input <= first)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      round.appendAll(part.selectRange(rows, taken[input], low - taken[input]));
      taken[input] = low;
    }
  }

  @Override
  public void close() {
    inputs.forEach(Operator::close);
    Arrays.fill(chunks, null);
    output.stop();
    round = new ColumnChunk(order.types);
  }
}
