package dev.quarry.coprocessor.scan;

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
  private static final int CHUNKS_PER_REVIEW = 16;

  /** An optional filter that passes more than this costs more than the join's own check. */
  private static final double USELESS_PASS_RATE = 0.7;

  private final Operator input;
  private final List<ColumnFilter> filters;
  private final List<SqlType> types;
  private final List<Active> active = new ArrayList<>();
  private final SelectedChunk selected;
  private int[] rows = {};
  private int[] positions = {};
  private int chunks;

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
  }

  public ColumnFilterOperator(Operator input, List<ColumnFilter> filters, List<SqlType> types) {
    this.input = input;
    this.filters = filters;
    this.types = types;
    selected = new SelectedChunk(types);
  }

  @Override
  public void open() {
    chunks = 0;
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
    for (Chunk chunk = input.next(wanted); chunk != null; chunk = input.next(wanted)) {
      if (++chunks % CHUNKS_PER_REVIEW == 0) {
        review();
      }
      int count = chunk.size();
      rows = Capacities.atLeast(rows, count);
      positions = Capacities.atLeast(positions, count);
      for (int i = 0; i < active.size() && count > 0; i++) {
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
    active.sort(Comparator.comparingDouble(Active::passRate));
    for (Active filter : active) {
      if (filter.reviewsToRest > 0) {
        filter.reviewsToRest--;
        continue;
      }
      if (!filter.filter.required() && filter.seen > 0 && filter.passRate() > USELESS_PASS_RATE) {
        filter.reviewsToRest = CHUNKS_PER_REVIEW;
      }
      filter.seen /= 2;
      filter.passed /= 2;
    }
  }

  @Override
  public void close() {
    active.clear();
    input.close();
  }
}
