package dev.quarry.expression.aggregate;

import dev.quarry.expression.Ordering;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;
import org.apache.datasketches.hll.Union;
import org.jspecify.annotations.Nullable;

/** APPROX_COUNT_DISTINCT, from a HyperLogLog sketch for each group. */
final class DistinctSketch implements Accumulator {
  /** 16,384 registers, for a standard error of 0.8%. */
  private static final int REGISTER_BITS = 14;

  private static final int BYTES_PER_SKETCH = 200;

  private final Ordering ordering;
  private @Nullable Union[] sketches = {};
  private int sketchCount;

  /** A sketch grows with its input until it has all its registers. */
  private long inputBytes;

  DistinctSketch(SqlType type) {
    ordering = Ordering.of(type);
  }

  @Override
  public void grow(int groupCount) {
    if (sketches.length < groupCount) {
      sketches = Arrays.copyOf(sketches, Capacities.grow(sketches.length, groupCount));
    }
  }

  private Union sketchOf(int group) {
    Union sketch = sketches[group];
    if (sketch == null) {
      sketch = new Union(REGISTER_BITS);
      sketches[group] = sketch;
      sketchCount++;
    }
    return sketch;
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    for (int row = 0; row < rows; row++) {
      if (!arguments[0].isNull(row)) {
        sketchOf(groups[row]).update(ordering.hashValue(arguments[0], row));
      }
    }
    inputBytes += (long) rows * Long.BYTES;
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    for (int row = 0; row < rows; row++) {
      if (states[0].boxed(row) instanceof byte[] state) {
        sketchOf(groups[row]).update(HllSketch.heapify(state));
        inputBytes += 2L * state.length;
      }
    }
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    for (int group = first; group < end; group++) {
      Union sketch = sketches[group];
      states[0].appendBoxed(
          sketch == null ? null : sketch.getResult(TgtHllType.HLL_8).toCompactByteArray());
    }
  }

  /** The composite estimate, unlike the default one, does not depend on the order of the rows. */
  @Override
  public void appendResult(int first, int end, Vector result) {
    for (int group = first; group < end; group++) {
      Union sketch = sketches[group];
      ((LongVector) result).append(sketch == null ? 0 : Math.round(sketch.getCompositeEstimate()));
    }
  }

  @Override
  public void clear(int groupCount) {
    Arrays.fill(sketches, 0, groupCount, null);
    sketchCount = 0;
    inputBytes = 0;
  }

  @Override
  public long retainedBytes() {
    return (long) sketches.length * Long.BYTES
        + (long) sketchCount * BYTES_PER_SKETCH
        + Math.min(inputBytes, (long) sketchCount << REGISTER_BITS);
  }
}
