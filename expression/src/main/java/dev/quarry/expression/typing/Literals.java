package dev.quarry.expression.typing;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.cast.TemporalCastsLoops;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.number.Integers;
import dev.quarry.types.number.NumberParser;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.TemporalParser.Parsed;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Constants from the text of literals, with the types that MySQL gives them. */
public final class Literals {
  private Literals() {}

  /** Digits with an optional sign: a BIGINT, or if need be an unsigned one or a DECIMAL. */
  public static Constant integer(String text) {
    long plain = NumberParser.plainDecimal(Slice.of(text), 0);
    if (plain != NumberParser.NOT_PLAIN) {
      return new Constant(plain, Types.integer(text.length() - (plain < 0 ? 1L : 0L), false));
    }
    BigDecimal value = parse(text);
    boolean unsigned = !Integers.holds(SqlType.BIGINT, value);
    if (unsigned && !Integers.holds(SqlType.UNSIGNED_BIGINT, value)) {
      return decimal(text);
    }
    return new Constant(value.longValue(), Types.integer(value.precision(), unsigned));
  }

  /** Digits with a point. One with too many loses the last, or is the largest DECIMAL. */
  public static Constant decimal(String text) {
    BigDecimal value = parse(text);
    int integerDigits = Math.max(text.startsWith(".") ? 0 : 1, Decimals.integerDigits(value));
    if (integerDigits > Types.MAX_COMPUTED_DIGITS) {
      BigDecimal largest = Decimals.largest(SqlType.MAX_DECIMAL_PRECISION, 0);
      return decimal((value.signum() < 0 ? largest.negate() : largest).toString());
    }
    int scale =
        Math.max(
            0,
            Math.min(value.scale(), Types.MAX_COMPUTED_DIGITS - Returns.wholeWords(integerDigits)));
    return new Constant(
        value.setScale(scale, RoundingMode.DOWN), SqlType.decimal(integerDigits + scale, scale));
  }

  private static BigDecimal parse(String text) {
    return NumberParser.prefix(Slice.of(text), false).value();
  }

  /** A number with an exponent. */
  public static Constant floatingPoint(String text) {
    double value = Double.parseDouble(text);
    if (Double.isInfinite(value)) {
      throw new SqlException(ErrorCode.ILLEGAL_VALUE_FOR_TYPE, "double", text);
    }
    return new Constant(value, SqlType.DOUBLE);
  }

  /** A string after an introducer, as bytes of that character set. */
  public static Constant introduced(byte[] bytes, CharacterSet set) {
    return string(new Recoder().decode(Slice.of(bytes), set).toBytes(), set.defaultCollation());
  }

  /** Malformed bytes are kept, since they may be meant for a binary column. */
  public static Constant string(byte[] written, Collation collation) {
    Recoder recoder = new Recoder();
    Slice text = recoder.convert(Slice.of(written), CharacterSet.UTF8MB4, collation.characterSet());
    byte[] bytes = recoder.wasLossy() && !recoder.wasMalformed() ? text.toBytes() : written;
    int length = collation == Collation.BINARY ? bytes.length : Utf8.length(bytes, 0, bytes.length);
    return new Constant(bytes, Types.string(length, collation));
  }

  /** A hexadecimal or bit literal: a binary string that arithmetic reads as an unsigned number. */
  public static Constant bits(byte[] bytes) {
    return new Constant(bytes, Types.string(bytes.length, Collation.BINARY).withUnsigned(true));
  }

  public static Expression date(String text) {
    Parsed parsed = temporal(TypeKind.DATE, text);
    return checked(DateTimes.date(parsed.value()), SqlType.DATE);
  }

  public static Constant time(String text) {
    Parsed parsed = temporal(TypeKind.TIME, text);
    return new Constant(parsed.value(), SqlType.time(TypeKind.TIME, parsed.fractionDigits()));
  }

  /** {@code TIMESTAMP '...'}, which is a DATETIME. */
  public static Expression timestamp(String text) {
    Parsed parsed = temporal(TypeKind.DATETIME, text);
    SqlType type = SqlType.time(TypeKind.DATETIME, parsed.fractionDigits());
    return parsed.offset() == null
        ? checked(parsed.value(), type)
        : Casts.implicit(Constant.of(text), type);
  }

  /** A constant, unless it is for {@code sql_mode} to say whether there is such a day. */
  private static Expression checked(long value, SqlType type) {
    return Casts.apply(TemporalCastsLoops.checkLiteral(), type, new Constant(value, type));
  }

  private static Parsed temporal(TypeKind kind, String text) {
    Parsed parsed = TemporalParser.literal(kind, Slice.of(text));
    if (parsed == null) {
      throw new SqlException(ErrorCode.WRONG_VALUE, kind, text);
    }
    return parsed;
  }
}
