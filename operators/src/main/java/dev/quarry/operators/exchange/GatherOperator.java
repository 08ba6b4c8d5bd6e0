package dev.quarry.operators.exchange;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.RowBuffer;
import dev.quarry.operators.Workers;
import dev.quarry.types.vector.Chunk;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges several lanes into one. It works in rounds: all lanes fill a buffer in parallel, then the
 * consumer reads the buffers. So no worker ever waits for a slow consumer.
 */
public final class GatherOperator implements Operator {
  /** Rounds start short, for a LIMIT above, and double up to this many chunks a lane. */
  private static final int MAX_CHUNKS_PER_ROUND = 32;

  /** Wide rows end a round early, at this share of the memory budget. */
  private static final int BUDGET_SHARE = 32;

  private final List<Operator> lanes;
  private final RowBuffer[] buffers;
  private final EvaluationContext context;
  private final Workers workers;
  private final long maxBytes;
  private int chunksPerRound;
  private int current;

  private GatherOperator(List<Operator> lanes, Scope scope, Resources resources) {
    this.lanes = lanes;
    context = scope.context();
    workers = resources.workers();
    maxBytes = resources.memory().limit() / BUDGET_SHARE / lanes.size();
    buffers = new RowBuffer[lanes.size()];
    Arrays.setAll(buffers, lane -> new RowBuffer(scope.inputTypes(), resources.memory()));
  }

  /** One operator that returns the rows of all the lanes. */
  public static Operator of(List<Operator> lanes, Scope scope, Resources resources) {
    return lanes.size() == 1 ? lanes.get(0) : new GatherOperator(lanes, scope, resources);
  }

  @Override
  public void open() {
    chunksPerRound = 1;
    current = buffers.length;
    lanes.forEach(Operator::open);
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    Chunk chunk = nextBuffered();
    if (chunk != null) {
      return chunk;
    }
    workers.runAll(lanes.size(), context, this::fill);
    chunksPerRound = Math.min(MAX_CHUNKS_PER_ROUND, 2 * chunksPerRound);
    current = 0;
    return nextBuffered();
  }

  private @Nullable Chunk nextBuffered() {
    for (; current < buffers.length; current++) {
      Chunk chunk = buffers[current].read();
      if (chunk != null) {
        return chunk;
      }
    }
    return null;
  }

  private void fill(int lane) {
    RowBuffer buffer = buffers[lane];
    buffer.clear();
    do {
      Chunk chunk = lanes.get(lane).next(Chunk.CAPACITY);
      if (chunk == null) {
        return;
      }
      buffer.appendAll(chunk);
    } while (buffer.size() <= (chunksPerRound - 1) * Chunk.CAPACITY
        && buffer.rows().retainedBytes() < maxBytes);
  }

  @Override
  public void close() {
    lanes.forEach(Operator::close);
    for (RowBuffer buffer : buffers) {
      buffer.release();
    }
  }
}
