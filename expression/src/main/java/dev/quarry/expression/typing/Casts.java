package dev.quarry.expression.typing;

import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.function.Overload;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.cast.BitsAndYearsLoops;
import dev.quarry.expression.function.cast.NumberCastsLoops;
import dev.quarry.expression.function.cast.StringCastsLoops;
import dev.quarry.expression.function.cast.TemporalCastsLoops;
import dev.quarry.expression.function.text.ListFunctionsLoops;
import dev.quarry.expression.function.time.DateFormatLoops;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the functions that convert a value from one type to another. */
final class Casts {
  /** Holds what a string or a double says, as exactly as a DECIMAL can. */
  static final SqlType WIDEST_DECIMAL =
      SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, SqlType.MAX_DECIMAL_SCALE);

  private Casts() {}

  static List<Expression> all(List<Expression> values, SqlType type) {
    return Lists.map(values, value -> implicit(value, type));
  }

  static Expression implicit(Expression value, SqlType target) {
    SqlType source = value.type();
    if (source.equals(target) || target.kind() == TypeKind.NULL) {
      return value;
    }
    if (source.kind() == TypeKind.NULL) {
      return new Constant(null, target);
    }
    if (target.kind() == TypeKind.JSON) {
      return JsonCalls.scalar(value);
    }
    if (source.kind() == TypeKind.JSON) {
      return implicit(JsonCalls.towards(target, value), target);
    }
    if (source.kind() == TypeKind.TIMESTAMP && target.kind() != TypeKind.TIMESTAMP) {
      return implicit(
          TemporalCastsLoops.toLocal().call(SqlType.time(TypeKind.DATETIME, source.scale()), value),
          target);
    }
    if (target.kind() == TypeKind.TIMESTAMP && source.kind() != TypeKind.TIMESTAMP) {
      return TemporalCastsLoops.toUtc()
          .call(target, implicit(value, SqlType.time(TypeKind.DATETIME, target.scale())));
    }
    if (target.kind().isString()) {
      if (source.kind().isEnumeration() || source.kind() == TypeKind.BIT) {
        Expression text = toString(value, target.withCollation(source.collation()));
        // Folded, the value of a variable would pass for a literal.
        boolean isMember = source.kind().isEnumeration() && text instanceof Constant;
        return recode(isMember ? Functions.asStored(text) : text, target.collation());
      }
      Expression text = toString(value, target);
      return source.zeroFill()
          ? apply(
              StringCastsLoops.fillWithZeros(), target, text, Constant.of(source.displayWidth()))
          : text;
    }
    if (target.kind().isInteger() && source.kind().isTemporal() && source.scale() > 0) {
      // The fraction carries into seconds and minutes, not into the number's last digit.
      return implicit(toTemporal(value, SqlType.time(source.kind(), 0)), target);
    }
    return target.kind().isTemporal()
        ? toTemporal(enumerationAsText(value), target)
        : toNumber(asNumber(value), target);
  }

  static Expression explicit(Expression value, SqlType target) {
    if (target.kind() == TypeKind.JSON) {
      return JsonCalls.explicit(value);
    }
    if (value.type().kind() == TypeKind.JSON) {
      return explicit(JsonCalls.towards(target, value), target);
    }
    if (target.kind().isString()) {
      boolean limited = target.kind() != TypeKind.TEXT;
      long length = limited ? target.length() : unlimitedLength(value.type(), target);

      SqlType type = Types.string(length, target.collation());

      return limited
          ? StringCastsLoops.limitString().call(type.withLength(length), toText(value))
          : StringCastsLoops.recodeString().call(type, toText(value));
    }
    if (target.kind() == TypeKind.YEAR) {
      return toYear(value);
    }
    Expression converted = implicit(value, target);
    if (target.kind().isTemporal()
        && target.kind() != TypeKind.TIME
        && !value.type().kind().isTemporal()) {
      return apply(TemporalCastsLoops.checkDate(), target, converted);
    }
    if (target.kind() == TypeKind.DECIMAL) {
      return apply(NumberCastsLoops.limitDecimal(), target, converted);
    }
    return relabel(converted, target);
  }

  private static Expression toYear(Expression value) {
    if (value.type().kind().isTemporal()) {
      return toYear(Casts.relabel(Functions.call("year", value), SqlType.INT));
    }
    Expression number = asNumber(value);
    return number.type().kind().isString()
        ? apply(BitsAndYearsLoops.castString(), Types.COMPUTED_YEAR, number)
        : apply(BitsAndYearsLoops.castInteger(), Types.COMPUTED_YEAR, toCount(number));
  }

  private static long unlimitedLength(SqlType source, SqlType target) {
    boolean toBytes = target.collation() == Collation.BINARY;
    return source.textLength() * (toBytes ? source.collation().characterSet().maxBytes() : 1);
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
    if (type.kind().isString()) {
      return value;
    }
    if (type.kind() == TypeKind.JSON) {
      return JsonCalls.towards(JsonCalls.TEXT, value);
    }
    boolean ownCollation = type.kind().isEnumeration() || type.kind() == TypeKind.BIT;
    return implicit(
        value,
        ownCollation
            ? Types.string(type.textLength(), type.collation())
            : SqlType.varchar(type.textLength()));
  }

  /** A binary string: text as the bytes of its own character set. */
  static Expression toBytes(Expression value) {
    Expression text = toText(value);
    return implicit(text, text.type().withCollation(Collation.BINARY));
  }

  static Expression enumerationAsText(Expression value) {
    return value.type().kind().isEnumeration() ? toText(value) : value;
  }

  /** Turns the values that have a number of their own into it: times, members and bit literals. */
  static Expression asNumber(Expression value) {
    SqlType source = value.type();
    SqlType number = Types.asNumber(source);
    if (source.kind().isEnumeration()) {
      return relabel(
          value, Types.integer(SqlType.UNSIGNED_BIGINT.length(), Integers.usesSignBit(source)));
    }
    if (source.kind() == TypeKind.TIMESTAMP) {
      return implicit(value, number);
    }
    if (source.kind().isTemporal()) {
      return apply(
          source.scale() == 0
              ? NumberCastsLoops.temporalToInteger()
              : NumberCastsLoops.temporalToDecimal(),
          number,
          value);
    }
    if (Types.isTemporalText(source)) {
      return apply(NumberCastsLoops.digitsOfTemporal(), SqlType.varchar(source.length()), value);
    }
    return Types.isBitLiteral(source)
        ? apply(NumberCastsLoops.literalToInteger(), number, value)
        : source.kind().isString() ? numberBehind(value) : value;
  }

  /**
   * DAYNAME counts as its weekday, and CASE or ELT as the date or the member that it has chosen.
   */
  private static Expression numberBehind(Expression text) {
    if (text instanceof FunctionCall call
        && (call.function() == StringCastsLoops.relabelString()
            || call.function() == StringCastsLoops.recodeExactly())) {
      Expression inner = numberBehind(call.arguments().get(0));
      return inner.type().kind().isString() ? text : inner;
    }
    if (text instanceof FunctionCall call && call.function() == DateFormatLoops.dayName()) {
      return implicit(Functions.call("weekday", call.arguments().get(0)), SqlType.DOUBLE);
    }
    if (text instanceof FunctionCall call
        && call.function() == ListFunctionsLoops.element()
        && call.isDeterministic()) {
      List<Expression> items = call.arguments().subList(1, call.arguments().size());
      List<Expression> tests =
          IntStream.rangeClosed(1, items.size())
              .mapToObj(
                  position -> Functions.call("=", call.arguments().get(0), Constant.of(position)))
              .toList();
      Expression chosen = numberBehind(Functions.caseWhen(tests, items, null));
      return chosen.type().kind().isString() ? text : chosen;
    }
    if (!(text instanceof SpecialForm choice) || choice.form() != SpecialForm.Form.CASE) {
      return text;
    }
    List<Expression> parts = new ArrayList<>(choice.arguments());
    parts.replaceAll(
        part ->
            part instanceof FunctionCall call && call.function() == StringCastsLoops.longToString()
                ? call.arguments().get(0)
                : part);
    if (parts.equals(choice.arguments())) {
      return text;
    }
    for (int i = 0; i < parts.size(); i++) {
      if (i % 2 == 1 || i == parts.size() - 1) {
        parts.set(i, implicit(parts.get(i), SqlType.DOUBLE));
      }
    }
    return new SpecialForm(SpecialForm.Form.CASE, parts, SqlType.DOUBLE);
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
        case DOUBLE ->
            apply(
                value instanceof FunctionCall call && !call.function().name().equals("cast")
                    ? NumberCastsLoops.resultToInteger()
                    : NumberCastsLoops.doubleToInteger(),
                target,
                value);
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
      case BYTES -> recode(value, target.collation());
    };
  }

  private static Expression recode(Expression text, Collation collation) {
    SqlType source = text.type();
    if (source.collation() == collation) {
      return text;
    }
    CharacterSet from = source.collation().characterSet();
    CharacterSet to = collation.characterSet();
    boolean toBytes = to == CharacterSet.BINARY && source.kind() != TypeKind.TEXT;
    SqlType type =
        source
            .withCollation(collation)
            .withUnsigned(false)
            .withLength(source.length() * (toBytes ? from.maxBytes() : 1));
    if (to.takesUnchanged(from)) {
      return relabel(text, type);
    }
    if (to == CharacterSet.BINARY) {
      return apply(StringCastsLoops.encode(), type, text);
    }
    Expression checked = StringCastsLoops.recodeExactly().call(type, text);
    return text instanceof Constant
        ? Evaluator.constantValue(checked, new EvaluationContext())
        : checked;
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
    return source.kind() == target.kind() && source.scale() <= target.scale()
        ? value
        : apply(TemporalCastsLoops.convert(), target, value);
  }

  /** Gives a value another type of the same representation, which is not DECIMAL. */
  static Expression relabel(Expression value, SqlType type) {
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
