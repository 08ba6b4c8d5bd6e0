package dev.quarry.planner.physical;

import dev.quarry.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of an index, in terms of values that are computed when the scan starts: constants,
 * parameters, or columns of an enclosing operator.
 *
 * <p>A value has its column's collation and kind of type, except that any integer or DECIMAL may
 * stand against an integer or DECIMAL column, a DOUBLE against any numeric column, and DATE and
 * DATETIME against each other. A NULL value matches nothing.
 *
 * @param prefix for each leading part of the index, the values that it may equal
 * @param low bounds the next part's values from below, whatever that part's direction
 * @param high bounds them from above. Either bound excludes NULL
 * @param skipsNull whether the next part excludes NULL though it has no bound
 */
public record IndexRange(
    List<Choices> prefix, @Nullable Bound low, @Nullable Bound high, boolean skipsNull) {
  public static final IndexRange ALL = new IndexRange(List.of(), null, null, false);

  /** Any of the values, and NULL as well if {@code orNull}. */
  public record Choices(List<Expression> values, boolean orNull) {}

  /**
   * One end of an interval.
   *
   * @param isStart whether the value stands for all strings that start with it
   */
  public record Bound(Expression value, boolean inclusive, boolean isStart) {}

  /** What it says of the parts after the first. */
  public IndexRange afterFirstPart() {
    return new IndexRange(prefix.subList(1, prefix.size()), low, high, skipsNull);
  }

  /** Every value that it is built from. */
  public List<Expression> values() {
    List<Expression> values = new ArrayList<>();
    prefix.forEach(choices -> values.addAll(choices.values()));
    if (low != null) {
      values.add(low.value());
    }
    if (high != null) {
      values.add(high.value());
    }
    return values;
  }
}
