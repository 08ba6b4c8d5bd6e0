package dev.quarry.expression.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.cast.TemporalCastsLoops;
import dev.quarry.expression.function.number.IntegerArithmeticLoops;
import dev.quarry.expression.function.time.DateScanner;
import dev.quarry.expression.function.time.DateScannerLoops;
import dev.quarry.expression.function.time.DurationsLoops;
import dev.quarry.expression.function.time.EpochsLoops;
import dev.quarry.expression.function.time.IntervalUnit;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.TemporalParser.Parsed;
import dev.quarry.types.time.Times;
import java.util.List;
import java.util.Set;

/** Builds the calls of date and time functions whose types depend on their arguments. */
final class TimeCalls {
  private TimeCalls() {}

  /**
   * The fraction digits of a value that is read as a time. A constant string has those that it
   * shows.
   */
  static int fractionDigits(Expression value) {
    if (value instanceof Constant constant && constant.value() instanceof byte[] text) {
      Parsed parsed = TemporalParser.time(Slice.of(text));
      if (parsed == null) {
        parsed = TemporalParser.dateTime(Slice.of(text));
      }
      if (parsed != null) {
        return parsed.fractionDigits();
      }
    }
    return Types.fractionDigits(value.type());
  }

  /** ADDTIME or SUBTIME. */
  static Expression add(Expression base, Expression amount, boolean subtract) {
    SqlType exact = SqlType.time(TypeKind.TIME, fractionDigits(amount));
    TypeKind given = amount.type().kind();
    Expression length =
        given == TypeKind.TIME
            ? amount
            : given.isTemporal()
                ? new Constant(null, exact)
                : Casts.apply(DurationsLoops.ofText(), exact, Casts.toText(amount));
    Expression duration = subtract ? IntegerArithmeticLoops.negate().call(exact, length) : length;
    Expression unit = Constant.of(IntervalUnit.MICROSECOND.name());
    int digits = Math.max(fractionDigits(base), exact.scale());
    if (base.type().kind() == TypeKind.TIME) {
      return DurationsLoops.addToTime().call(SqlType.time(TypeKind.TIME, digits), base, duration);
    }
    if (!base.type().kind().isTemporal()) {
      return DurationsLoops.addToString()
          .call(Intervals.DATE_OR_DATETIME_TEXT, Casts.toText(base), duration, unit);
    }
    SqlType type = SqlType.time(TypeKind.DATETIME, digits);
    return DurationsLoops.addToDateTime().call(type, Casts.implicit(base, type), duration, unit);
  }

  static Expression timestamp(List<Expression> arguments) {
    Expression first = arguments.get(0);
    Expression dateTime =
        Casts.explicit(first, SqlType.time(TypeKind.DATETIME, fractionDigits(first)));
    return arguments.size() == 1 ? dateTime : add(dateTime, arguments.get(1), false);
  }

  static Expression difference(Expression later, Expression earlier) {
    int digits = Math.max(fractionDigits(later), fractionDigits(earlier));
    SqlType type = SqlType.time(TypeKind.TIME, digits);
    TypeKind a = later.type().kind();
    TypeKind b = earlier.type().kind();
    if (a.isTemporal()
        && b.isTemporal()
        && (a == TypeKind.TIME) == (b == TypeKind.TIME)
        && (a == TypeKind.DATE) == (b == TypeKind.DATE)) {
      SqlType common = a == TypeKind.TIME ? type : SqlType.time(TypeKind.DATETIME, digits);
      return DurationsLoops.difference()
          .call(type, Casts.implicit(later, common), Casts.implicit(earlier, common));
    }
    return a == TypeKind.DATE || b == TypeKind.DATE
        ? new Constant(null, type)
        : DurationsLoops.differenceOfStrings()
            .call(type, Casts.toText(later), Casts.toText(earlier));
  }

  static Expression unixTimestamp(List<Expression> arguments) {
    if (arguments.isEmpty()) {
      return EpochsLoops.now().call(SqlType.BIGINT);
    }
    Expression given = arguments.get(0);
    int digits = fractionDigits(given);
    Expression moment =
        given.type().kind().isTemporal()
            ? given
            : Comparing.asTemporal(given, SqlType.time(TypeKind.DATETIME, digits));
    Expression utc = Casts.implicit(moment, SqlType.time(TypeKind.TIMESTAMP, digits));
    return digits == 0
        ? EpochsLoops.toSeconds().call(SqlType.BIGINT, utc)
        : EpochsLoops.toFractionalSeconds().call(SqlType.decimal(11 + digits, digits), utc);
  }

  static Expression scan(Expression text, Expression format) {
    Expression pattern = ConstantFolder.fold(Casts.toText(format));
    SqlType type =
        pattern instanceof Constant constant && constant.value() instanceof byte[] bytes
            ? DateScanner.typeOf(new String(bytes, UTF_8))
            : SqlType.time(TypeKind.DATETIME, Times.MAX_FRACTION_DIGITS);
    return DateScannerLoops.scan().call(type, Casts.toText(text), pattern);
  }

  /** A value that is no date or time, as the text from which a date is read. */
  static Expression asDateText(Expression value) {
    return value.type().kind().isNumeric()
        ? Casts.apply(
            TemporalCastsLoops.numberToDateText(),
            Intervals.DATE_OR_DATETIME_TEXT,
            Casts.toDecimal(value))
        : Casts.toText(value);
  }

  /** What CAST takes after AT TIME ZONE, where MySQL allows no zone but UTC. */
  static Expression inUtc(Expression moment, Expression zone) {
    if (!Set.of("'+00:00'", "'UTC'").contains(zone.toString())) {
      throw new SqlException(ErrorCode.UNKNOWN_TIME_ZONE, zone.toString().replace("'", ""));
    }
    SqlType type = moment.type();
    if (type.kind() != TypeKind.TIMESTAMP && type.kind() != TypeKind.NULL) {
      throw new SqlException(ErrorCode.INVALID_CAST, "TIMESTAMP WITH TIME ZONE");
    }
    return Casts.relabel(moment, SqlType.time(TypeKind.DATETIME, type.scale()));
  }
}
