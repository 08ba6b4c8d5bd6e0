package dev.quarry.expression.function.logic;

import static dev.quarry.expression.function.Argument.CONDITION;
import static dev.quarry.expression.function.Argument.INTEGER;

import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;

/** The logical and bit operators that evaluate all their operands. */
public final class Logic {
  private Logic() {}

  @Scalar(name = "not", args = CONDITION, returns = Returns.BOOLEAN)
  public static long not(long condition) {
    return Comparisons.equalLongs(condition, 0);
  }

  @Scalar(
      name = "xor",
      args = {CONDITION, CONDITION},
      returns = Returns.BOOLEAN)
  public static long xor(long left, long right) {
    return not(left) ^ not(right);
  }

  @Scalar(
      name = "&",
      args = {INTEGER, INTEGER},
      returns = Returns.UNSIGNED)
  public static long bitAnd(long left, long right) {
    return left & right;
  }

  @Scalar(
      name = "|",
      args = {INTEGER, INTEGER},
      returns = Returns.UNSIGNED)
  public static long bitOr(long left, long right) {
    return left | right;
  }

  @Scalar(
      name = "^",
      args = {INTEGER, INTEGER},
      returns = Returns.UNSIGNED)
  public static long bitXor(long left, long right) {
    return left ^ right;
  }

  @Scalar(name = "~", args = INTEGER, returns = Returns.UNSIGNED)
  public static long bitNot(long value) {
    return ~value;
  }

  @Scalar(
      name = "<<",
      args = {INTEGER, INTEGER},
      returns = Returns.UNSIGNED)
  public static long shiftLeft(long value, long places) {
    return places < 0 || places >= Long.SIZE ? 0 : value << places;
  }

  @Scalar(
      name = ">>",
      args = {INTEGER, INTEGER},
      returns = Returns.UNSIGNED)
  public static long shiftRight(long value, long places) {
    return places < 0 || places >= Long.SIZE ? 0 : value >>> places;
  }

  @Scalar(name = "bit_count", args = INTEGER, returns = Returns.BIGINT)
  public static long bitCount(long value) {
    return Long.bitCount(value);
  }
}
