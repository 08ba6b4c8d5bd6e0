package dev.quarry.expression.window;

import dev.quarry.expression.Expression;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The rows of its partition that a row's window holds.
 *
 * @param byValue true for RANGE, which counts in values of the order key, and false for ROWS
 */
public record Frame(boolean byValue, Bound start, Bound end) {
  /** The frame of a window that states none. Without an order, all rows are each other's peers. */
  public static final Frame DEFAULT =
      new Frame(true, new Bound(Side.UNBOUNDED, List.of()), new Bound(Side.CURRENT, List.of()));

  /** Where a bound lies. */
  public enum Side {
    UNBOUNDED,
    PRECEDING,
    CURRENT,
    FOLLOWING
  }

  /**
   * One end of a frame.
   *
   * @param values for a distance in ROWS, that number. For one in a RANGE, a row's order key and
   *     the key at that distance from it, both of one type
   */
  public record Bound(Side side, List<Expression> values) {
    Bound map(UnaryOperator<Expression> change) {
      return new Bound(side, Lists.map(values, change));
    }
  }
}
