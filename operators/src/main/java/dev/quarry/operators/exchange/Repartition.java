package dev.quarry.operators.exchange;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.RowBuffer;
import dev.quarry.operators.Workers;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Deals rows out to new lanes by the hash of their first columns, so that equal keys meet. */
public final class Repartition {
  private final List<Operator> inputs;
  private final List<Ordering> keys;
  private final EvaluationContext context;
  private final Workers workers;

  /** By the lane that writes, then the lane that reads. */
  private final RowBuffer[][] buffers;

  private Repartition(
      List<Operator> inputs,
      List<SqlType> types,
      int keyCount,
      EvaluationContext context,
      Resources resources) {
    this.inputs = inputs;
    this.context = context;
    keys = types.subList(0, keyCount).stream().map(Ordering::of).toList();
    workers = resources.workers();
    buffers = new RowBuffer[inputs.size()][inputs.size()];
    for (RowBuffer[] written : buffers) {
      Arrays.setAll(written, partition -> new RowBuffer(types, resources.memory()));
    }
  }

  /** As many lanes as there are inputs, each with one partition of the rows. */
  public static List<Operator> of(
      List<Operator> inputs, int keyCount, Scope scope, Resources resources) {
    if (inputs.size() == 1) {
      return inputs;
    }
    Repartition exchange =
        new Repartition(inputs, scope.inputTypes(), keyCount, scope.context(), resources);
    return IntStream.range(0, inputs.size())
        .<Operator>mapToObj(lane -> exchange.new Partition(lane))
        .toList();
  }

  private void deal(int lane) {
    Operator input = inputs.get(lane);
    int partitions = buffers.length;
    long[] hashes = {};
    int[] rows = {};
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null;
        chunk = input.next(Chunk.CAPACITY)) {
      int size = chunk.size();
      hashes = Capacities.atLeast(hashes, size);
      rows = Capacities.atLeast(rows, size);
      Arrays.fill(hashes, 0, size, 0);
      for (int key = 0; key < keys.size(); key++) {
        keys.get(key).addToHashes(chunk.column(key), hashes);
      }
      for (int partition = 0; partition < partitions; partition++) {
        int count = 0;
        for (int row = 0; row < size; row++) {
          rows[count] = row;
          // The high bits choose, since the hash tables that follow use the low ones.
          count += (((hashes[row] >>> 32) * partitions) >>> 32) == partition ? 1 : 0;
        }
        buffers[lane][partition].appendRows(chunk, rows, count);
      }
    }
  }

  private final class Partition implements Operator {
    private final int partition;
    private int writer;

    Partition(int partition) {
      this.partition = partition;
    }

    @Override
    public void open() {
      writer = 0;
      if (partition == 0) {
        inputs.forEach(Operator::open);
        workers.runAll(inputs.size(), context, Repartition.this::deal);
        inputs.forEach(Operator::close);
      }
    }

    @Override
    public @Nullable Chunk next(int wanted) {
      for (; writer < buffers.length; writer++) {
        Chunk chunk = buffers[writer][partition].read();
        if (chunk != null) {
          return chunk;
        }
        buffers[writer][partition].release();
      }
      return null;
    }

    @Override
    public void close() {
      inputs.get(partition).close();
      for (RowBuffer[] written : buffers) {
        written[partition].release();
      }
    }
  }
}
