package dev.quarry.operators.join;

import dev.quarry.expression.Expression;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.sort.RowSorter;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the built rows that meet a join's inequalities, whose right sides are the built ones. The
 * rows are sorted by one value, so that its bounds give a range. A second value, such as the other
 * end of an interval, has its best row noted for each block of a tree, so that a search passes over
 * the blocks that cannot match. Lanes share it, read only.
 */
final class RangeIndex {
  private static final int BLOCK_BITS = 3;

  /** The values, their order and their sorting. */
  static final int BYTES_PER_ROW = 64;

  /** The built rows in the order of the first value, without those where that is NULL. */
  final int[] rows;

  private final List<Inequality> conditions;
  private final Ordering[] orderings;
  private final Vector[] values;

  /** The condition on the second value, or -1. */
  private final int second;

  /** For each level of the tree and each block, the row most likely to meet that condition. */
  private final List<int[]> best = new ArrayList<>();

  RangeIndex(List<Inequality> conditions, Chunk built, Scope scope, Reservation reservation) {
    this.conditions = conditions;
    reservation.cover((long) built.size() * BYTES_PER_ROW);
    List<Expression> expressions = conditions.stream().map(Inequality::right).toList();
    ColumnChunk computed = new ColumnChunk(Scope.typesOf(expressions));
    if (built.size() > 0) {
      computed.appendAll(new Projection(expressions, scope).apply(built));
    }
    orderings =
        expressions.stream().map(value -> Ordering.of(value.type())).toArray(Ordering[]::new);
    values = new Vector[expressions.size()];
    Arrays.setAll(values, computed::column);
    rows =
        Arrays.stream(RowSorter.sort(values[0], expressions.get(0).type()))
            .filter(row -> !values[0].isNull(row))
            .toArray();
    second =
        IntStream.range(0, values.length).filter(i -> !isOnFirstValue(i)).findFirst().orElse(-1);
    for (int[] level = rows; second >= 0 && level.length > 0; level = levelAbove(level)) {
      best.add(level);
    }
  }

  private boolean isOnFirstValue(int condition) {
    return conditions.get(condition).right().equals(conditions.get(0).right());
  }

  private int[] levelAbove(int[] level) {
    int[] above = new int[level.length >> BLOCK_BITS];
    Vector column = values[second];
    int direction = conditions.get(second).leftIsBelow() ? 1 : -1;
    for (int i = 0; i < above.length << BLOCK_BITS; i++) {
      int block = i >> BLOCK_BITS;
      if (i == block << BLOCK_BITS
          || column.isNull(above[block])
          || (!column.isNull(level[i])
              && Integer.signum(
                      orderings[second].compareValues(column, level[i], column, above[block]))
                  == direction)) {
        above[block] = level[i];
      }
    }
    return above;
  }

  /**
   * Where the range of a probe row starts among the rows, or where it ends.
   *
   * @param bounds the left side of each condition, none of them NULL in that row
   */
  int edge(boolean isEnd, Vector[] bounds, int probeRow) {
    int edge = isEnd ? rows.length : 0;
    for (int condition = 0; condition < bounds.length; condition++) {
      if (conditions.get(condition).leftIsBelow() == isEnd
          || (condition > 0 && !isOnFirstValue(condition))) {
        continue;
      }
      int low = isEnd ? 0 : edge;
      for (int high = isEnd ? edge : rows.length; low < high; ) {
        int middle = (low + high) >>> 1;
        if (meets(condition, bounds, probeRow, rows[middle]) == isEnd) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      edge = low;
    }
    return edge;
  }

  /**
   * The first position from {@code from} on whose row meets the second condition, or one past
   * {@code end}.
   */
  int seek(int from, int end, Vector[] bounds, int probeRow) {
    int position = from;
    while (second >= 0 && position < end) {
      // The largest block that starts here, and then smaller ones while they may hold a match.
      int level = Math.min(best.size() - 1, Integer.numberOfTrailingZeros(position) / BLOCK_BITS);
      while (level >= 0 && mayMatch(level, position >> (level * BLOCK_BITS), bounds, probeRow)) {
        level--;
      }
      if (level < 0) {
        break;
      }
      position += 1 << (level * BLOCK_BITS);
    }
    return position;
  }

  private boolean mayMatch(int level, int block, Vector[] bounds, int probeRow) {
    int[] blocks = best.get(level);
    return block >= blocks.length
        || (!values[second].isNull(blocks[block])
            && meets(second, bounds, probeRow, blocks[block]));
  }

  private boolean meets(int number, Vector[] bounds, int probeRow, int builtRow) {
    Inequality condition = conditions.get(number);
    int order = orderings[number].compareValues(bounds[number], probeRow, values[number], builtRow);
    return order == 0 ? !condition.strict() : (order < 0) == condition.leftIsBelow();
  }
}
