package dev.quarry.expression.typing;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.function.Overload;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.cast.AssignmentsLoops;
import dev.quarry.expression.function.cast.BitsAndYearsLoops;
import dev.quarry.expression.function.cast.EnumerationsLoops;
import dev.quarry.expression.function.cast.NumberCastsLoops;
import dev.quarry.expression.function.cast.StringCastsLoops;
import dev.quarry.expression.function.cast.TemporalAssignmentsLoops;
import dev.quarry.expression.function.geometry.GeometryFormatsLoops;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.math.BigInteger;
import java.util.List;

/** Chooses the function that converts a value to be stored in a column. */
final class Assigning {
  private Assigning() {}

  static Expression assign(Expression value, String column, SqlType target) {
    if (value.type().kind() == TypeKind.NULL) {
      return new Constant(null, target);
    }
    if (target.kind() == TypeKind.JSON) {
      return JsonCalls.stored(value, column);
    }
    if (value.type().kind() == TypeKind.BIT
        && (target.kind() == TypeKind.CHAR || target.kind() == TypeKind.VARCHAR)) {
      // MySQL stores the digits of its number, and not its bytes.
      return assign(Casts.implicit(value, SqlType.UNSIGNED_BIGINT), column, target);
    }
    if (target.shape() != null) {
      return Casts.apply(
          GeometryFormatsLoops.forColumn(), target, Casts.toBytes(value), Constant.of(column));
    }
    if (value.type().kind() == TypeKind.JSON) {
      return assign(JsonCalls.towards(target, value), column, target);
    }
    Expression name = Constant.of(column);
    return switch (target.kind()) {
      case CHAR, VARCHAR, TEXT -> toString(value, name, target);
      case DATE, DATETIME, TIMESTAMP, TIME ->
          toTemporal(Casts.enumerationAsText(value), name, target);
      case ENUM, SET -> toEnumeration(value, name, target);
      case YEAR -> toYear(value, name, target);
      case BIT ->
          value.type().kind().isString()
              ? Casts.apply(BitsAndYearsLoops.bytesToBit(), target, Casts.toBytes(value), name)
              : Casts.apply(BitsAndYearsLoops.integerToBit(), target, Casts.toInteger(value), name);
      default -> toNumber(asNumberFor(target, value), name, target);
    };
  }

  private static Expression asNumberFor(SqlType target, Expression value) {
    if (Types.isBitLiteral(value.type()) && value.type().length() > Long.BYTES) {
      // More than eight bytes are out of range for every integer.
      return Functions.caseWhen(
          List.of(Functions.call(">", Functions.call("length", value), Constant.of(Long.BYTES))),
          List.of(Literals.integer(BigInteger.ONE.shiftLeft(Long.SIZE).toString())),
          Casts.asNumber(value));
    }
    return target.kind().isInteger() && value.type().kind().isTemporal()
        ? Casts.toInteger(value)
        : Casts.asNumber(value);
  }

  private static Expression toString(Expression value, Expression name, SqlType target) {
    SqlType source = value.type();
    boolean mayNeedRounding =
        source.kind().isFloatingPoint()
            && source.scale() == SqlType.ANY_SCALE
            && !source.zeroFill()
            && target.kind() != TypeKind.TEXT;
    Expression text =
        mayNeedRounding
            ? Casts.apply(StringCastsLoops.doubleToWidth(), SqlType.varchar(target.length()), value)
            : Casts.toText(value);
    return Casts.apply(AssignmentsLoops.stringToString(), target, text, name);
  }

  private static Expression toNumber(Expression number, Expression name, SqlType target) {
    SqlType source = number.type();
    Representation from = source.representation();
    if (target.kind().isFloatingPoint()) {
      return from == Representation.BYTES
          ? Casts.apply(AssignmentsLoops.stringToDouble(), target, number, name)
          : Casts.apply(
              AssignmentsLoops.doubleToDouble(),
              target,
              Casts.implicit(number, SqlType.DOUBLE),
              name);
    }
    if (target.kind() == TypeKind.DECIMAL) {
      return switch (from) {
        case LONG, DECIMAL ->
            Casts.apply(AssignmentsLoops.decimalToDecimal(), target, Casts.toDecimal(number), name);
        case DOUBLE -> Casts.apply(AssignmentsLoops.doubleToDecimal(), target, number, name);
        case BYTES -> Casts.apply(AssignmentsLoops.stringToDecimal(), target, number, name);
      };
    }
    if (source.kind() == target.kind() && source.unsigned() == target.unsigned()) {
      return number;
    }
    Overload function =
        switch (from) {
          case LONG -> AssignmentsLoops.integerToInteger();
          case DECIMAL -> AssignmentsLoops.decimalToInteger();
          case DOUBLE -> AssignmentsLoops.doubleToInteger();
          case BYTES -> AssignmentsLoops.stringToInteger();
        };
    return Casts.apply(function, target, number, name);
  }

  private static Expression toTemporal(Expression value, Expression name, SqlType target) {
    SqlType source = value.type();
    if (source.kind().isString()) {
      return Casts.apply(TemporalAssignmentsLoops.fromString(), target, value, name);
    }
    if (source.kind().isNumeric()) {
      return Casts.apply(
          TemporalAssignmentsLoops.fromNumber(), target, Casts.toDecimal(value), name);
    }
    if (target.kind() == TypeKind.TIME) {
      return Casts.implicit(value, target);
    }
    if (source.kind() == target.kind() && source.scale() <= target.scale()) {
      return Casts.apply(TemporalAssignmentsLoops.fromSameType(), target, value, name);
    }
    Expression dateTime = Casts.implicit(value, SqlType.time(TypeKind.DATETIME, source.scale()));
    return Casts.apply(TemporalAssignmentsLoops.fromDateTime(), target, dateTime, name);
  }

  private static Expression toEnumeration(Expression value, Expression name, SqlType target) {
    if (value.type().equals(target)) {
      return value;
    }
    boolean isEnum = target.kind() == TypeKind.ENUM;
    if (value.type().kind().isNumeric()) {
      Expression cut = Functions.call("truncate", value, Constant.of(0));
      Expression whole =
          cut.type().kind().isFloatingPoint()
              ? Casts.apply(NumberCastsLoops.doubleToInteger(), SqlType.BIGINT, cut)
              : Casts.toInteger(cut);
      return Casts.apply(
          isEnum ? EnumerationsLoops.numberToEnum() : EnumerationsLoops.numberToSet(),
          target,
          whole,
          name);
    }
    Expression text =
        toString(value, name, SqlType.string(TypeKind.TEXT, Integer.MAX_VALUE, target.collation()));
    if (isEnum && value instanceof ColumnRef && value.type().kind() == TypeKind.ENUM) {
      return Casts.apply(EnumerationsLoops.enumToEnum(), target, text, name, value);
    }
    return Casts.apply(
        isEnum ? EnumerationsLoops.stringToEnum() : EnumerationsLoops.stringToSet(),
        target,
        text,
        name);
  }

  private static Expression toYear(Expression value, Expression name, SqlType target) {
    Expression number =
        value.type().kind().isTemporal() ? Functions.call("year", value) : Casts.asNumber(value);
    return number.type().kind().isString()
        ? Casts.apply(BitsAndYearsLoops.stringToYear(), target, number, name)
        : Casts.apply(BitsAndYearsLoops.integerToYear(), target, Casts.toCount(number), name);
  }
}
