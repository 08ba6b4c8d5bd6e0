package dev.quarry.coprocessor.scan;

import dev.quarry.coprocessor.columns.SegmentWindow;
import dev.quarry.operators.Operator;
import dev.quarry.operators.join.KeySet;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies column filters, the most selective first, and gives up those that drop too little. */
public final class ColumnFilterOperator implements Operator {
  private static final int ROWS_PER_REVIEW = 8 * Chunk.CAPACITY;
  private static final int REVIEWS_TO_REST = 16;

  /** An optional filter that passes more than this costs more than the join's own check. */
  private static final double USELESS_PASS_RATE = 0.7;

  /** Looking a value up in a bitmap, beside comparing it with two bounds. */
  private static final int BITMAP_WORK = 2;

  private final Operator input;
  private final List<ColumnFilter> filters;
  private final List<SqlType> types;
  private final List<Active> active = new ArrayList<>();
  private final SelectedChunk selected;
  private int[] rows = {};
  private int[] positions = {};
  private int rowsSinceReview;
  private @Nullable SegmentWindow window;

  /** How many of the active filters the window's rows have passed. */
  private int sifted;

  private static final class Active {
    final ColumnFilter filter;
    final KeySet set;
    final LongVector gathered;
    long seen;
    long passed;
    int reviewsToRest;

    Active(ColumnFilter filter, KeySet set, SqlType type) {
      this.filter = filter;
      this.set = set;
      gathered = (LongVector) Vector.of(type);
    }

    double passRate() {
      return seen == 0 ? 1 : (double) passed / seen;
    }

    /** The lower, the more rows it drops for its work. */
    double rank() {
      return (passRate() - 1) / (set.bitmap() == null ? 1 : BITMAP_WORK);
    }
  }

  public ColumnFilterOperator(Operator input, List<ColumnFilter> filters, List<SqlType> types) {
    this.input = input;
    this.filters = filters;
    this.types = types;
    selected = new SelectedChunk(types);
  }

  @Override
  public void open() {
    rowsSinceReview = 0;
    window = null;
    active.clear();
    for (ColumnFilter filter : filters) {
      KeySet set = filter.values().keys();
      if (set != null) {
        active.add(new Active(filter, set, types.get(filter.column())));
      }
    }
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    for (Chunk chunk = nextSifted(wanted); chunk != null; chunk = nextSifted(wanted)) {
      int count = chunk.size();
      rows = Capacities.atLeast(rows, count);
      positions = Capacities.atLeast(positions, count);
      for (int i = sifted; i < active.size() && count > 0; i++) {
        if (active.get(i).reviewsToRest == 0) {
          count = apply(active.get(i), chunk, count);
        }
      }
      if (count > 0) {
        return count == chunk.size() ? chunk : selected.select(chunk, rows, count);
      }
    }
    return null;
  }

  /**
   * Sifting a whole segment fills the chunks however few rows pass, which spares the operators
   * above.
   */
  private @Nullable Chunk nextSifted(int wanted) {
    while (window == null || !window.nextPage()) {
      Chunk chunk = input.next(wanted);
      window = chunk instanceof SegmentWindow segment ? segment : null;
      if (rowsSinceReview >= ROWS_PER_REVIEW) {
        rowsSinceReview = 0;
        review();
      }
      rowsSinceReview += chunk == null ? 0 : chunk.size();
      sifted = window == null ? 0 : sift(window);
      if (window == null) {
        return chunk;
      }
    }
    return window;
  }

  /** Applies the first filters to the packed values, and returns the position of the next. */
  private int sift(SegmentWindow window) {
    for (int i = 0; i < active.size(); i++) {
      Active filter = active.get(i);
      int before = window.size();
      if (filter.reviewsToRest == 0) {
        if (!window.sift(filter.filter.column(), filter.set)) {
          return i;
        }
        filter.seen += before;
        filter.passed += window.size();
      }
    }
    return active.size();
  }

  /** Narrows the first {@code count} of the rows, and returns how many are left. */
  private int apply(Active filter, Chunk chunk, int count) {
    boolean all = count == chunk.size();
    LongVector values = filter.gathered;
    if (all) {
      values = (LongVector) chunk.column(filter.filter.column());
    } else {
      chunk.gather(filter.filter.column(), rows, count, values);
    }
    int[] found = all ? rows : positions;
    int kept = filter.set.select(values.values(), count, found);
    kept = values.dropNulls(found, kept);
    if (!all) {
      for (int i = 0; i < kept; i++) {
        rows[i] = rows[found[i]];
      }
    }
    filter.seen += count;
    filter.passed += kept;
    return kept;
  }

  /** A useless filter only rests, since it may become useful further on in clustered data. */
  private void review() {
    active.sort(Comparator.comparingDouble(Active::rank));
    for (Active filter : active) {
      if (filter.reviewsToRest > 0) {
        filter.reviewsToRest--;
        continue;
      }
      if (!filter.filter.required() && filter.seen > 0 && filter.passRate() > USELESS_PASS_RATE) {
        filter.reviewsToRest = REVIEWS_TO_REST;
      }
      filter.seen /= 2;
      filter.passed /= 2;
    }
  }

  @Override
  public void close() {
    active.clear();
    window = null;
    input.close();
  }
}
