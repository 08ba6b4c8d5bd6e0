package dev.quarry.expression.aggregate;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An aggregate that keeps each group's rows until the end. It has no partial state. */
abstract class CollectedRows implements Accumulator {
  final ColumnChunk rows;

  /** These hold one more than a row's position, so that zero ends a group's chain. */
  private int[] lastOfGroup = {};

  private int[] previous = {};

  CollectedRows(List<SqlType> types) {
    rows = new ColumnChunk(types);
  }

  /** Whether a row counts at all. */
  abstract boolean takes(Vector[] arguments, int row);

  /** Appends the value of a group that has rows, given in the order in which they came. */
  abstract void appendValue(int[] members, int group, BytesVector result);

  @Override
  public final void grow(int groupCount) {
    lastOfGroup = Capacities.atLeast(lastOfGroup, groupCount);
  }

  @Override
  public final void add(Vector[] arguments, int[] groups, int count) {
    Chunk input = new ColumnChunk(count, arguments);
    previous = Capacities.atLeast(previous, rows.size() + count);
    for (int row = 0; row < count; row++) {
      if (takes(arguments, row)) {
        previous[rows.size()] = lastOfGroup[groups[row]];
        rows.appendRow(input, row);
        lastOfGroup[groups[row]] = rows.size();
      }
    }
  }

  @Override
  public final void appendResult(int first, int end, Vector result) {
    for (int group = first; group < end; group++) {
      int[] members =
          IntStream.iterate(lastOfGroup[group] - 1, row -> row >= 0, row -> previous[row] - 1)
              .sorted()
              .toArray();
      if (members.length == 0) {
        result.appendNull();
      } else {
        appendValue(members, group, (BytesVector) result);
      }
    }
  }

  @Override
  public final void merge(Vector[] states, int[] groups, int count) {
    throw new UnsupportedOperationException("no partial state");
  }

  @Override
  public final void appendState(int first, int end, Vector[] states) {
    throw new UnsupportedOperationException("no partial state");
  }

  @Override
  public final void clear(int groupCount) {
    Arrays.fill(lastOfGroup, 0, groupCount, 0);
    rows.clear();
  }

  @Override
  public final long retainedBytes() {
    return rows.retainedBytes() + ((long) lastOfGroup.length + previous.length) * Integer.BYTES;
  }
}
