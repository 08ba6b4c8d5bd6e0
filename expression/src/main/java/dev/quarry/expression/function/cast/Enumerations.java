package dev.quarry.expression.function.cast;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.number.Integers;
import dev.quarry.types.number.NumberParser;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.Slice;

/**
 * Conversions to ENUM and SET. Those that assign take the column's name, as {@link Assignments} do.
 */
public final class Enumerations {
  private Enumerations() {}

  /**
   * The value that a string equals, or one that no row has. Lets an ENUM be compared as a number.
   */
  @Scalar(name = "member", returns = Returns.GIVEN)
  public static long comparedMember(Call call, Slice text) {
    SqlType type = call.resultType();
    int found = type.members().find(text.data(), text.start(), text.end(), type.collation());
    if (found >= 0) {
      return found + 1L;
    }
    boolean empty =
        type.collation().collator().equal(text.data(), text.start(), text.end(), text.data(), 0, 0);
    return empty ? 0 : type.members().size() + 1L;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long stringToEnum(Call call, int row, Slice text) {
    int found = find(call, text, text.start(), text.end());
    if (found >= 0) {
      return found + 1L;
    }
    int end = Ascii.trimmedEnd(text.data(), text.start(), text.end());
    long number =
        NumberParser.plainDecimal(
            text.set(text.data(), Ascii.skipWhiteSpace(text.data(), text.start(), end), end), 0);
    return number == 0 ? 0 : numberToEnum(call, row, number);
  }

  /** The value that stands for an invalid one stays that, though its text is a member's. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long enumToEnum(Call call, int row, Slice text, Slice column, long position) {
    return position == 0 ? 0 : stringToEnum(call, row, text);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long numberToEnum(Call call, int row, long number) {
    if (number >= 1 && number <= call.resultType().members().size()) {
      return number;
    }
    Assignments.warn(call, row, ErrorCode.DATA_TRUNCATED);
    return 0;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long stringToSet(Call call, int row, Slice text) {
    long bits = 0;
    boolean unknown = false;
    int end = trimmedEnd(call, text, text.start(), text.end());
    int start = text.start();
    for (int at = start; at <= end && end > text.start(); at++) {
      if (at == end || text.data()[at] == ',') {
        int found = find(call, text, start, at);
        unknown |= found < 0;
        bits |= found < 0 ? 0 : 1L << found;
        start = at + 1;
      }
    }
    if (unknown && bits == 0) {
      NumberParser.Prefix number = NumberParser.prefix(text, true);
      if (number.complete() && Integers.holds(call.resultType(), number.value())) {
        return number.value().longValue();
      }
    }
    if (unknown) {
      Assignments.warn(call, row, ErrorCode.DATA_TRUNCATED);
    }
    return bits;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long numberToSet(Call call, int row, long number) {
    long bits = number & Integers.max(call.resultType());
    if (bits != number) {
      Assignments.warn(call, row, ErrorCode.DATA_TRUNCATED);
    }
    return bits;
  }

  private static int find(Call call, Slice text, int start, int end) {
    SqlType type = call.resultType();
    return type.members()
        .find(text.data(), start, trimmedEnd(call, text, start, end), type.collation());
  }

  private static int trimmedEnd(Call call, Slice text, int start, int end) {
    return Strings.isBinary(call.resultType()) ? end : Ascii.trimmedEnd(text.data(), start, end);
  }
}
