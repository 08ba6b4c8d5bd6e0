package dev.quarry.expression.function.logic;

import static dev.quarry.expression.function.Argument.ALIGNED;
import static dev.quarry.expression.function.Argument.DOUBLE;
import static dev.quarry.expression.function.Argument.INTEGER;
import static dev.quarry.expression.function.Argument.LONG;
import static dev.quarry.expression.function.Argument.STRING;

import dev.quarry.expression.Call;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.text.Collator;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;

/**
 * The comparison operators, on operands of one type. Those on longs compute their truth value with
 * no branch, so that their loops are vectorised and cost the same whatever the data.
 */
public final class Comparisons {
  private Comparisons() {}

  @Scalar(
      name = "=",
      args = {LONG, LONG},
      returns = Returns.BOOLEAN)
  public static long equalLongs(long left, long right) {
    return notEqualLongs(left, right) ^ 1;
  }

  @Scalar(
      name = "=",
      args = {INTEGER, INTEGER},
      returns = Returns.BOOLEAN)
  public static long equalUnsigned(long left, long right) {
    return equalLongs(left, right);
  }

  @Scalar(
      name = "=",
      args = {ALIGNED, ALIGNED},
      returns = Returns.BOOLEAN,
      narrow = "equalLongs")
  public static boolean equalDecimals(BigDecimal left, BigDecimal right) {
    return left.compareTo(right) == 0;
  }

  @Scalar(
      name = "=",
      args = {DOUBLE, DOUBLE},
      returns = Returns.BOOLEAN)
  public static boolean equalDoubles(double left, double right) {
    return left == right;
  }

  @Scalar(
      name = "=",
      args = {STRING, STRING},
      returns = Returns.BOOLEAN)
  public static boolean equalStrings(Call call, Slice left, Slice right) {
    return collator(call)
        .equal(left.data(), left.start(), left.end(), right.data(), right.start(), right.end());
  }

  @Scalar(
      name = "<>",
      args = {LONG, LONG},
      returns = Returns.BOOLEAN)
  public static long notEqualLongs(long left, long right) {
    long different = left ^ right;
    return (different | -different) >>> 63;
  }

  @Scalar(
      name = "<>",
      args = {INTEGER, INTEGER},
      returns = Returns.BOOLEAN)
  public static long notEqualUnsigned(long left, long right) {
    return notEqualLongs(left, right);
  }

  @Scalar(
      name = "<>",
      args = {ALIGNED, ALIGNED},
      returns = Returns.BOOLEAN,
      narrow = "notEqualLongs")
  public static boolean notEqualDecimals(BigDecimal left, BigDecimal right) {
    return left.compareTo(right) != 0;
  }

  @Scalar(
      name = "<>",
      args = {DOUBLE, DOUBLE},
      returns = Returns.BOOLEAN)
  public static boolean notEqualDoubles(double left, double right) {
    return left != right;
  }

  @Scalar(
      name = "<>",
      args = {STRING, STRING},
      returns = Returns.BOOLEAN)
  public static boolean notEqualStrings(Call call, Slice left, Slice right) {
    return !equalStrings(call, left, right);
  }

  @Scalar(
      name = "<",
      args = {LONG, LONG},
      returns = Returns.BOOLEAN)
  public static long lessLongs(long a, long b) {
    // The sign of the difference, corrected where the subtraction overflows.
    long difference = a - b;
    return (difference ^ ((a ^ b) & (difference ^ a))) >>> 63;
  }

  @Scalar(
      name = "<",
      args = {INTEGER, INTEGER},
      returns = Returns.BOOLEAN)
  public static long lessUnsigned(long left, long right) {
    return lessLongs(left ^ Long.MIN_VALUE, right ^ Long.MIN_VALUE);
  }

  @Scalar(
      name = "<",
      args = {ALIGNED, ALIGNED},
      returns = Returns.BOOLEAN,
      narrow = "lessLongs")
  public static boolean lessDecimals(BigDecimal left, BigDecimal right) {
    return left.compareTo(right) < 0;
  }

  @Scalar(
      name = "<",
      args = {DOUBLE, DOUBLE},
      returns = Returns.BOOLEAN)
  public static boolean lessDoubles(double left, double right) {
    return left < right;
  }

  @Scalar(
      name = "<",
      args = {STRING, STRING},
      returns = Returns.BOOLEAN)
  public static boolean lessStrings(Call call, Slice left, Slice right) {
    return compare(call, left, right) < 0;
  }

  @Scalar(
      name = "<=",
      args = {LONG, LONG},
      returns = Returns.BOOLEAN)
  public static long lessOrEqualLongs(long left, long right) {
    return lessLongs(right, left) ^ 1;
  }

  @Scalar(
      name = "<=",
      args = {INTEGER, INTEGER},
      returns = Returns.BOOLEAN)
  public static long lessOrEqualUnsigned(long left, long right) {
    return lessOrEqualLongs(left ^ Long.MIN_VALUE, right ^ Long.MIN_VALUE);
  }

  @Scalar(
      name = "<=",
      args = {ALIGNED, ALIGNED},
      returns = Returns.BOOLEAN,
      narrow = "lessOrEqualLongs")
  public static boolean lessOrEqualDecimals(BigDecimal left, BigDecimal right) {
    return left.compareTo(right) <= 0;
  }

  @Scalar(
      name = "<=",
      args = {DOUBLE, DOUBLE},
      returns = Returns.BOOLEAN)
  public static boolean lessOrEqualDoubles(double left, double right) {
    return left <= right;
  }

  @Scalar(
      name = "<=",
      args = {STRING, STRING},
      returns = Returns.BOOLEAN)
  public static boolean lessOrEqualStrings(Call call, Slice left, Slice right) {
    return compare(call, left, right) <= 0;
  }

  @Scalar(
      name = ">",
      args = {LONG, LONG},
      returns = Returns.BOOLEAN)
  public static long greaterLongs(long left, long right) {
    return lessLongs(right, left);
  }

  @Scalar(
      name = ">",
      args = {INTEGER, INTEGER},
      returns = Returns.BOOLEAN)
  public static long greaterUnsigned(long left, long right) {
    return greaterLongs(left ^ Long.MIN_VALUE, right ^ Long.MIN_VALUE);
  }

  @Scalar(
      name = ">",
      args = {ALIGNED, ALIGNED},
      returns = Returns.BOOLEAN,
      narrow = "greaterLongs")
  public static boolean greaterDecimals(BigDecimal left, BigDecimal right) {
    return left.compareTo(right) > 0;
  }

  @Scalar(
      name = ">",
      args = {DOUBLE, DOUBLE},
      returns = Returns.BOOLEAN)
  public static boolean greaterDoubles(double left, double right) {
    return left > right;
  }

  @Scalar(
      name = ">",
      args = {STRING, STRING},
      returns = Returns.BOOLEAN)
  public static boolean greaterStrings(Call call, Slice left, Slice right) {
    return compare(call, left, right) > 0;
  }

  @Scalar(
      name = ">=",
      args = {LONG, LONG},
      returns = Returns.BOOLEAN)
  public static long greaterOrEqualLongs(long left, long right) {
    return lessLongs(left, right) ^ 1;
  }

  @Scalar(
      name = ">=",
      args = {INTEGER, INTEGER},
      returns = Returns.BOOLEAN)
  public static long greaterOrEqualUnsigned(long left, long right) {
    return greaterOrEqualLongs(left ^ Long.MIN_VALUE, right ^ Long.MIN_VALUE);
  }

  @Scalar(
      name = ">=",
      args = {ALIGNED, ALIGNED},
      returns = Returns.BOOLEAN,
      narrow = "greaterOrEqualLongs")
  public static boolean greaterOrEqualDecimals(BigDecimal left, BigDecimal right) {
    return left.compareTo(right) >= 0;
  }

  @Scalar(
      name = ">=",
      args = {DOUBLE, DOUBLE},
      returns = Returns.BOOLEAN)
  public static boolean greaterOrEqualDoubles(double left, double right) {
    return left >= right;
  }

  @Scalar(
      name = ">=",
      args = {STRING, STRING},
      returns = Returns.BOOLEAN)
  public static boolean greaterOrEqualStrings(Call call, Slice left, Slice right) {
    return compare(call, left, right) >= 0;
  }

  @Scalar(name = "<=>", returns = Returns.GIVEN)
  public static boolean notDistinct(Call call, Vector[] operands, int row) {
    return ordering(call).compare(operands[0], row, operands[1], row) == 0;
  }

  /** The order of a call's first argument. */
  public static Ordering ordering(Call call) {
    if (call.state() instanceof Ordering known) {
      return known;
    }
    Ordering ordering = Ordering.of(call.argumentType(0));
    call.setState(ordering);
    return ordering;
  }

  @Scalar(
      name = "strcmp",
      args = {STRING, STRING},
      returns = Returns.INT)
  public static long compare(Call call, Slice left, Slice right) {
    return Integer.signum(
        collator(call)
            .compare(
                left.data(), left.start(), left.end(), right.data(), right.start(), right.end()));
  }

  private static Collator collator(Call call) {
    return call.argumentType(0).collation().collator();
  }
}
