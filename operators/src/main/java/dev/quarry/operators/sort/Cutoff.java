package dev.quarry.operators.sort;

import dev.quarry.operators.join.KeySet;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.number.Integers;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.SelectedChunk;
import org.jspecify.annotations.Nullable;

/** The last row that a top-N would return if its input ended now. */
final class Cutoff {
  private final KeyOrder order;
  private final ColumnChunk last;
  private final @Nullable KeySet firstKeys;
  private final SelectedChunk candidates;
  private final SelectedChunk before;
  private int[] positions = {};
  private int[] passed = {};

  Cutoff(KeyOrder order, Chunk rows, int row) {
    this.order = order;
    last = new ColumnChunk(order.types);
    last.appendRow(rows, row);
    candidates = new SelectedChunk(order.types);
    before = new SelectedChunk(order.types);
    if (last.column(order.keyColumns[0]) instanceof LongVector key
        && isPlain(key)
        && !Integers.usesSignBit(order.keyType(0))) {
      firstKeys =
          order.descending[0]
              ? new KeySet(key.get(0), Long.MAX_VALUE, null)
              : new KeySet(Long.MIN_VALUE, key.get(0), null);
    } else {
      firstKeys = null;
    }
  }

  private static boolean isPlain(LongVector values) {
    return !values.mayHaveNulls()
        && !(values instanceof DecimalVector decimals && decimals.mayHaveWide());
  }

  /** The values other than NULL that the first key of an earlier row can have, if it is a long. */
  @Nullable KeySet firstKeys() {
    return firstKeys;
  }

  /** The rows that come before it, which may be none. Later keys are read only for near misses. */
  Chunk rowsBefore(Chunk rows) {
    Chunk near = rows;
    if (firstKeys != null
        && rows.column(order.keyColumns[0]) instanceof LongVector key
        && isPlain(key)) {
      positions = Capacities.atLeast(positions, rows.size());
      near =
          candidates.select(
              rows, positions, firstKeys.select(key.values(), rows.size(), positions));
    }
    passed = Capacities.atLeast(passed, near.size());
    int count = 0;
    for (int row = 0; row < near.size(); row++) {
      passed[count] = row;
      count += order.compare(0, near, row, last, 0) < 0 ? 1 : 0;
    }
    return before.select(near, passed, count);
  }
}
