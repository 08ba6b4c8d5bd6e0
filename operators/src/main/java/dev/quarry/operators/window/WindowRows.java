package dev.quarry.operators.window;

import dev.quarry.expression.Expression;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.window.WindowCall;
import dev.quarry.expression.window.WindowCalls;
import dev.quarry.operators.spill.RowStore;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window's input, a page at a time, with the partition and the peers of each row of the page.
 * Rows are numbered through the whole input, and ends are exclusive.
 */
final class WindowRows {
  final RowStore store;
  final boolean descending;
  final long[] partitionStart;
  final long[] partitionEnd;

  /** Filled only if some call needs them. */
  final long[] peersStart;

  final long[] peersEnd;

  /** The page's first row, and how many it has. */
  long first;

  int count;

  private final List<Expression> columns;
  private final RowStore.Cursor current;
  private final Runs partitions;
  private final @Nullable Runs peers;

  WindowRows(WindowCalls window, RowStore store, List<Expression> columns) {
    this.store = store;
    this.columns = columns;
    descending = !window.order().isEmpty() && window.order().get(0).descending();
    current = store.newCursor();
    partitionStart = perRow();
    partitionEnd = perRow();
    peersStart = perRow();
    peersEnd = perRow();
    partitions = new Runs(window.partition(), columns, store);
    peers =
        window.calls().stream().anyMatch(WindowRows::needsPeers)
            ? new Runs(window.order().stream().map(SortKey::expression).toList(), columns, store)
            : null;
  }

  private static boolean needsPeers(WindowCall call) {
    return switch (call.function()) {
      case RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> true;
      default -> call.function().readsFrame() && call.frame().byValue();
    };
  }

  /** An array with a place for each row of a page. */
  long[] perRow() {
    return new long[(int) Math.min(Chunk.CAPACITY, store.size())];
  }

  boolean nextPage() {
    first += count;
    count = 0;
    if (first == store.size()) {
      return false;
    }
    current.moveTo(first);
    count = current.page().size();
    for (int i = 0; i < count; i++) {
      partitions.reach(first + i, store.size());
      partitionStart[i] = partitions.start;
      partitionEnd[i] = partitions.end;
    }
    for (int i = 0; peers != null && i < count; i++) {
      peers.reach(first + i, partitionEnd[i]);
      peersStart[i] = peers.start;
      peersEnd[i] = peers.end;
    }
    return true;
  }

  Chunk page() {
    return current.page();
  }

  int columnOf(Expression expression) {
    return columns.indexOf(expression);
  }

  /** The page's values of something that the window reads. */
  Vector valuesOf(Expression expression) {
    return page().column(columnOf(expression));
  }

  /** The value of an expression that is the same in all rows, and is no more than their number. */
  long countOf(Expression expression) {
    long value = ((LongVector) valuesOf(expression)).get(0);
    return value < 0 || value > store.size() ? store.size() + 1 : value;
  }

  /** Follows the runs of rows with equal keys. */
  private static final class Runs {
    private final int[] keyColumns;
    private final Ordering[] orderings;
    private final RowStore.Cursor atStart;
    private final RowStore.Cursor ahead;
    long start;
    long end;

    Runs(List<Expression> keys, List<Expression> columns, RowStore store) {
      keyColumns = keys.stream().mapToInt(columns::indexOf).toArray();
      orderings = keys.stream().map(key -> Ordering.of(key.type())).toArray(Ordering[]::new);
      atStart = store.newCursor();
      ahead = store.newCursor();
    }

    /** Moves to the run of the next row. That run ends at the limit or before. */
    void reach(long row, long limit) {
      if (row == end) {
        start = row;
        end = keyColumns.length == 0 ? limit : findEnd(limit);
      }
    }

    /** Takes growing steps, but none past the end of a page. */
    private long findEnd(long limit) {
      int model = atStart.moveTo(start);
      long low = start + 1;
      long high = limit;
      for (long step = 1; low < high; ) {
        int at = ahead.moveTo(low);
        int length = (int) Math.min(Math.min(step, high - low), ahead.page().size() - at);
        if (isSame(model, at + length - 1)) {
          low += length;
          step = 2L * length;
        } else {
          high = low + length - 1;
          step = Math.max(1, length / 2);
        }
      }
      return low;
    }

    private boolean isSame(int model, int row) {
      for (int key = 0; key < keyColumns.length; key++) {
        if (orderings[key].compare(
                atStart.page().column(keyColumns[key]),
                model,
                ahead.page().column(keyColumns[key]),
                row)
            != 0) {
          return false;
        }
      }
      return true;
    }
  }
}
