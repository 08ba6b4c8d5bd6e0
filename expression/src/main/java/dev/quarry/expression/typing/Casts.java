package dev.quarry.expression.typing;

import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.function.AssignmentsLoops;
import dev.quarry.expression.function.NumberCastsLoops;
import dev.quarry.expression.function.Overload;
import dev.quarry.expression.function.StringCastsLoops;
import dev.quarry.expression.function.TemporalCastsLoops;
import dev.quarry.expression.function.Types;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.Collation;
import java.util.List;

/** Chooses the functions that convert a value from one type to another. */
final class Casts {
  /** Holds what a string or a double says, as exactly as a DECIMAL can. */
  static final SqlType WIDEST_DECIMAL =
      SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, SqlType.MAX_DECIMAL_SCALE);

  private Casts() {}

  static List<Expression> all(List<Expression> values, SqlType type) {
    return values.stream().map(value -> implicit(value, type)).toList();
  }

  static Expression implicit(Expression value, SqlType target) {
    SqlType source = value.type();
    if (source.equals(target) || target.kind() == TypeKind.NULL) {
      return value;
    }
    if (source.kind() == TypeKind.NULL) {
      return new Constant(null, target);
    }
    if (target.kind().isString()) {
      return toString(value, target);
    }
    if (target.kind().isInteger() && source.kind().isTemporal() && source.scale() > 0) {
      // The fraction carries into seconds and minutes, not into the number's last digit.
      return implicit(toTemporal(value, SqlType.time(source.kind(), 0)), target);
    }
    return target.kind().isTemporal()
        ? toTemporal(value, target)
        : toNumber(asNumber(value), target);
  }

  static Expression explicit(Expression value, SqlType target) {
    if (target.kind().isString()) {
      boolean limited = target.kind() != TypeKind.TEXT;
      long length = limited ? target.length() : unlimitedLength(value.type(), target);

      SqlType type = Types.string(length, target.collation());

      return limited
          ? StringCastsLoops.limitString().call(type.withLength(length), toText(value))
          : StringCastsLoops.recodeString().call(type, toText(value));
    }
    Expression converted = implicit(value, target);
    if (target.kind() == TypeKind.DECIMAL) {
      return apply(NumberCastsLoops.limitDecimal(), target, converted);
    }
    return relabel(converted, target);
  }

  private static long unlimitedLength(SqlType source, SqlType target) {
    boolean toBytes = target.collation() == Collation.BINARY;
    return source.textLength() * (toBytes ? source.collation().characterSet().maxBytes() : 1);
  }

  static Expression assignment(Expression value, String column, SqlType target) {
    SqlType source = value.type();
    if (source.kind() == TypeKind.NULL) {
      return new Constant(null, target);
    }
    Expression name = Constant.of(column);
    if (target.kind().isString()) {
      return apply(AssignmentsLoops.stringToString(), target, toText(value), name);
    }
    if (target.kind().isTemporal()) {
      return assignTemporal(value, name, target);
    }
    Expression number = asNumber(value);
    Representation from = number.type().representation();
    if (target.kind().isFloatingPoint()) {
      return from == Representation.BYTES
          ? apply(AssignmentsLoops.stringToDouble(), target, number, name)
          : apply(
              AssignmentsLoops.doubleToDouble(), target, implicit(number, SqlType.DOUBLE), name);
    }
    if (target.kind() == TypeKind.DECIMAL) {
      return switch (from) {
        case LONG, DECIMAL ->
            apply(AssignmentsLoops.decimalToDecimal(), target, toDecimal(number), name);
        case DOUBLE -> apply(AssignmentsLoops.doubleToDecimal(), target, number, name);
        case BYTES -> apply(AssignmentsLoops.stringToDecimal(), target, number, name);
      };
    }
    if (source.kind() == target.kind() && source.unsigned() == target.unsigned()) {
      return value;
    }
    Overload function =
        switch (from) {
          case LONG -> AssignmentsLoops.integerToInteger();
          case DECIMAL -> AssignmentsLoops.decimalToInteger();
          case DOUBLE -> AssignmentsLoops.doubleToInteger();
          case BYTES -> AssignmentsLoops.stringToInteger();
        };
    return apply(function, target, number, name);
  }

  private static Expression assignTemporal(Expression value, Expression name, SqlType target) {
    TypeKind source = value.type().kind();
    if (source.isString()) {
      return apply(AssignmentsLoops.stringToTemporal(), target, value, name);
    }
    if (source.isNumeric()) {
      return apply(AssignmentsLoops.numberToTemporal(), target, toDecimal(value), name);
    }
    Expression converted = implicit(value, target);
    return target.kind() == TypeKind.TIMESTAMP && !value.type().equals(target)
        ? apply(AssignmentsLoops.dateTimeToTimestamp(), target, converted, name)
        : converted;
  }

  /** An integer of any size and sign. */
  static Expression toInteger(Expression value) {
    SqlType number = Types.asNumber(value.type());
    if (number.kind().isInteger()) {
      return implicit(value, number);
    }
    return implicit(value, SqlType.BIGINT);
  }

  static Expression toCount(Expression value) {
    Expression integer = toInteger(value);
    return Integers.usesSignBit(integer.type())
        ? apply(NumberCastsLoops.unsignedToCount(), SqlType.BIGINT, integer)
        : integer;
  }

  /** A decimal of the scale that the value needs. */
  static Expression toDecimal(Expression value) {
    SqlType number = Types.asNumber(value.type());
    if (number.kind().isInteger()) {
      return implicit(
          value, SqlType.decimal(number.precision(), 0).withUnsigned(number.unsigned()));
    }
    return implicit(value, number.kind() == TypeKind.DECIMAL ? number : WIDEST_DECIMAL);
  }

  /** A string of any collation. */
  static Expression toText(Expression value) {
    SqlType type = value.type();
    return type.kind().isString() ? value : implicit(value, SqlType.varchar(type.textLength()));
  }

  /** Turns the values that have a number of their own into it: times and bit literals. */
  private static Expression asNumber(Expression value) {
    SqlType source = value.type();
    SqlType number = Types.asNumber(source);
    if (source.kind().isTemporal()) {
      return apply(
          source.scale() == 0
              ? NumberCastsLoops.temporalToInteger()
              : NumberCastsLoops.temporalToDecimal(),
          number,
          value);
    }
    return Types.isBitLiteral(source)
        ? apply(NumberCastsLoops.bitsToInteger(), number, value)
        : value;
  }

  private static Expression toNumber(Expression value, SqlType target) {
    SqlType source = value.type();
    if (target.kind().isInteger()) {
      return switch (source.representation()) {
        case LONG ->
            Integers.usesSignBit(source) == Integers.usesSignBit(target)
                ? value
                : relabel(value, target);
        case DECIMAL -> apply(NumberCastsLoops.decimalToInteger(), target, value);
        case DOUBLE -> apply(NumberCastsLoops.doubleToInteger(), target, value);
        case BYTES -> apply(NumberCastsLoops.stringToInteger(), target, value);
      };
    }
    if (target.kind() == TypeKind.DECIMAL) {
      return switch (source.representation()) {
        case LONG -> apply(NumberCastsLoops.integerToDecimal(), target, value);
        case DECIMAL ->
            source.workingScale() == target.workingScale()
                ? value
                : apply(NumberCastsLoops.rescale(), target, value);
        case DOUBLE -> apply(NumberCastsLoops.doubleToDecimal(), target, value);
        case BYTES -> apply(NumberCastsLoops.stringToDecimal(), target, value);
      };
    }
    Expression converted =
        switch (source.representation()) {
          case LONG -> apply(NumberCastsLoops.integerToDouble(), SqlType.DOUBLE, value);
          case DECIMAL -> apply(NumberCastsLoops.decimalToDouble(), SqlType.DOUBLE, value);
          case DOUBLE -> value;
          case BYTES -> apply(NumberCastsLoops.stringToDouble(), SqlType.DOUBLE, value);
        };
    return target.kind() == TypeKind.FLOAT && source.kind() != TypeKind.FLOAT
        ? apply(NumberCastsLoops.doubleToFloat(), target, converted)
        : converted;
  }

  private static Expression toString(Expression value, SqlType target) {
    return switch (value.type().representation()) {
      case LONG -> apply(StringCastsLoops.longToString(), target, value);
      case DECIMAL -> apply(StringCastsLoops.decimalToString(), target, value);
      case DOUBLE -> apply(StringCastsLoops.doubleToString(), target, value);
      case BYTES ->
          value.type().collation() == target.collation()
              ? value
              : relabel(value, value.type().withCollation(target.collation()).withUnsigned(false));
    };
  }

  private static Expression toTemporal(Expression value, SqlType target) {
    SqlType source = value.type();
    if (source.kind().isString()) {
      return apply(TemporalCastsLoops.stringToTemporal(), target, value);
    }
    if (source.kind().isNumeric()) {
      return apply(TemporalCastsLoops.numberToTemporal(), target, toDecimal(value));
    }
    if (source.kind() == TypeKind.TIME && target.kind() != TypeKind.TIME) {
      return apply(TemporalCastsLoops.timeToDate(), target, value);
    }
    boolean samePacking = source.kind() == target.kind() || (isMoment(source) && isMoment(target));
    return samePacking && source.scale() <= target.scale()
        ? value
        : apply(TemporalCastsLoops.convert(), target, value);
  }

  private static boolean isMoment(SqlType type) {
    return type.kind() == TypeKind.DATETIME || type.kind() == TypeKind.TIMESTAMP;
  }

  /** Gives a value another type of the same representation, which is not DECIMAL. */
  private static Expression relabel(Expression value, SqlType type) {
    if (value.type().equals(type)) {
      return value;
    }
    if (value instanceof Constant constant) {
      return new Constant(constant.value(), type);
    }
    if (value instanceof Parameter parameter) {
      return new Parameter(parameter.index(), type);
    }
    return switch (type.representation()) {
      case BYTES -> StringCastsLoops.relabelString().call(type, value);
      case DOUBLE -> NumberCastsLoops.relabelDouble().call(type, value);
      default -> NumberCastsLoops.relabelLong().call(type, value);
    };
  }

  /** Calls a conversion, and carries it out at once on a constant. */
  static Expression apply(Overload conversion, SqlType type, Expression... arguments) {
    Expression call = conversion.call(type, arguments);
    return arguments[0] instanceof Constant ? ConstantFolder.fold(call) : call;
  }
}
