package dev.quarry.expression.typing;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.function.Argument;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.time.DateArithmeticLoops;
import dev.quarry.expression.function.time.DatePartsLoops;
import dev.quarry.expression.function.time.IntervalUnit;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import dev.quarry.types.time.Times;
import java.util.Locale;

/** Builds DATE_ADD, DATE_SUB and EXTRACT, whose types depend on a unit. */
final class Intervals {
  static final SqlType DATE_OR_DATETIME_TEXT =
      Types.asTemporalText(SqlType.string(TypeKind.CHAR, 29, Collation.UTF8MB4_0900_AI_CI));

  private Intervals() {}

  static IntervalUnit unit(String name) {
    return IntervalUnit.valueOf(name.toUpperCase(Locale.ROOT));
  }

  static Expression add(Expression date, Expression amount, IntervalUnit unit, boolean subtract) {
    Expression name = Constant.of(unit.name());
    Expression length = interval(amount, unit, name);
    Expression interval = subtract ? Functions.call("negate", length) : length;
    TypeKind kind = date.type().kind();
    if (!kind.isTemporal()) {
      return DateArithmeticLoops.addToString()
          .call(DATE_OR_DATETIME_TEXT, TimeCalls.asDateText(date), interval, name);
    }
    if (kind == TypeKind.DATE && !unit.hasTime()) {
      return DateArithmeticLoops.addToDate().call(SqlType.DATE, date, interval, name);
    }
    int added =
        unit.hasMicroseconds()
            ? Times.MAX_FRACTION_DIGITS
            : unit == IntervalUnit.SECOND ? Types.fractionDigits(amount.type()) : 0;
    int digits = Math.max(date.type().scale(), added);
    if (kind == TypeKind.TIME && !unit.hasDate()) {
      return DateArithmeticLoops.addToTime().call(SqlType.time(kind, digits), date, interval, name);
    }
    SqlType type = SqlType.time(TypeKind.DATETIME, digits);
    return DateArithmeticLoops.addToDateTime()
        .call(type, Casts.implicit(date, type), interval, name);
  }

  private static Expression interval(Expression amount, IntervalUnit unit, Expression name) {
    if (unit.isCompound()) {
      return Casts.apply(
          DateArithmeticLoops.intervalOfText(), SqlType.BIGINT, Casts.toText(amount), name);
    }
    if (unit == IntervalUnit.SECOND && !amount.type().kind().isInteger()) {
      return Casts.apply(
          DateArithmeticLoops.intervalOfSeconds(), SqlType.BIGINT, Casts.toDecimal(amount));
    }
    return Casts.apply(
        DateArithmeticLoops.intervalOfCount(), SqlType.BIGINT, Casts.toCount(amount), name);
  }

  static Expression extract(IntervalUnit unit, Expression value) {
    if (unit == IntervalUnit.YEAR_MONTH) {
      Expression number = Casts.toInteger(Casts.implicit(value, SqlType.DATE));
      return Functions.call("div", number, Literals.integer("100"));
    }
    if (!unit.hasTime()) {
      return unit == IntervalUnit.YEAR
          ? DatePartsLoops.year()
              .call(
                  Types.integer(SqlType.YEAR.length(), false), Casts.implicit(value, SqlType.DATE))
          : Functions.call(unit.name().toLowerCase(Locale.ROOT), value);
    }
    if (unit.hasDate() && !value.type().kind().isTemporal()) {
      return DatePartsLoops.extractFromText()
          .call(SqlType.BIGINT, Casts.toText(value), Constant.of(unit.name()));
    }
    boolean asTime = !unit.hasDate() || value.type().kind() == TypeKind.TIME;
    Expression time = Overloads.convert(value, asTime ? Argument.TIME : Argument.DATETIME);
    return DatePartsLoops.extract().call(SqlType.BIGINT, time, Constant.of(unit.name()));
  }
}
