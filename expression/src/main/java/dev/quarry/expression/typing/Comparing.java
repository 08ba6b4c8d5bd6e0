package dev.quarry.expression.typing;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.ComparisonOperators;
import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.SpecialForm.Form;
import dev.quarry.expression.function.Overload;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.cast.BitsAndYearsLoops;
import dev.quarry.expression.function.cast.EnumerationsLoops;
import dev.quarry.expression.function.cast.NumberCastsLoops;
import dev.quarry.expression.function.cast.TemporalCastsLoops;
import dev.quarry.expression.function.logic.ComparisonsLoops;
import dev.quarry.types.Lists;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Integers;
import dev.quarry.types.time.Times;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds comparisons.
 *
 * <p>A column that is compared with a fixed value of a finer or wider type is left bare, so that
 * its index and its minima and maxima stay of use. The value {@code x} is replaced by a
 * <i>neighbour</i> {@code n} of the column's type, such that no value of the column lies strictly
 * between them. Then {@code c < x} is exactly {@code c <= n AND (n < x OR c <> n)}, also when
 * either is NULL, and likewise for the other operators.
 */
final class Comparing {
  private Comparing() {}

  static Expression compare(String operator, Expression left, Expression right) {
    if (!operator.equals("<=>")
        && (left.type().kind() == TypeKind.JSON || right.type().kind() == TypeKind.JSON)) {
      return JsonCalls.compare(operator, left, right);
    }
    if (isYearBesideDate(left, right)) {
      // The year stands for its day zero, and both are compared as their digits.
      long scale = right.type().kind() == TypeKind.DATE ? 10_000 : 10_000_000_000L;
      return compare(
          operator,
          Functions.call("*", left, Constant.of(scale)),
          Casts.implicit(right, Types.asNumber(right.type())));
    } else if (isYearBesideDate(right, left)) {
      return compare(ComparisonOperators.mirror(operator), right, left);
    }
    boolean isEquality = operator.equals("=") || operator.equals("<>");
    if (isEquality && namesMember(left, right)) {
      Overload test =
          operator.equals("=") ? ComparisonsLoops.equalLongs() : ComparisonsLoops.notEqualLongs();
      return test.call(SqlType.BOOLEAN, left, member(left, right));
    }
    if (operator.equals("<=>")) {
      Expression read = isFixed(right) ? readStrictlyAs(left, right) : right;
      return new FunctionCall(
          ComparisonsLoops.notDistinct(), comparable(List.of(left, read)), SqlType.BOOLEAN);
    }
    boolean textAgainstTime = left.type().kind().isString() && right.type().kind().isTemporal();
    if (isFixed(right) && !textAgainstTime) {
      return compareWithFixed(operator, left, readStrictlyAs(left, right));
    }
    if (isFixed(left) && left.type().kind() != TypeKind.NULL) {
      Expression value = readStrictlyAs(right, left);
      if (neighbour(right, value) != null) {
        return compareWithFixed(ComparisonOperators.mirror(operator), right, value);
      }
      return inCommonType(operator, value, right);
    }
    return inCommonType(operator, left, right);
  }

  private static boolean isYearBesideDate(Expression year, Expression date) {
    TypeKind kind = date.type().kind();
    return year.type().kind() == TypeKind.YEAR && kind.isTemporal() && kind != TypeKind.TIME;
  }

  /** Whether an ENUM column can be compared with a string by its number, and so by its index. */
  private static boolean namesMember(Expression column, Expression value) {
    SqlType type = column.type();
    return type.kind() == TypeKind.ENUM
        && column instanceof ColumnRef
        && isFixed(value)
        && value.type().kind().isString()
        && value.type().collation().characterSet() == type.collation().characterSet()
        && Collations.common(List.of(Casts.toText(column), value), "=") == type.collation()
        && type.members().find(new byte[0], 0, 0, type.collation()) < 0
        && type.members().firstDuplicate(type.collation()) < 0;
  }

  private static Expression member(Expression column, Expression text) {
    return Casts.apply(EnumerationsLoops.comparedMember(), column.type(), text);
  }

  /** One half of BETWEEN, where a string that is no date only warns. */
  static Expression bound(String operator, Expression value, Expression bound) {
    return compare(operator, value, isFixed(bound) ? readAs(value, bound) : bound);
  }

  private static Expression compareWithFixed(String operator, Expression column, Expression value) {
    Expression neighbour = neighbour(column, value);
    if (neighbour == null) {
      return inCommonType(operator, column, value);
    }
    if (isSurelyEqual(neighbour, value)) {
      return inCommonType(operator, column, neighbour);
    }
    if (operator.equals("<>")) {
      return Functions.call("not", compareWithFixed("=", column, value));
    }
    String inclusive = operator.endsWith("=") ? operator : operator + "=";
    Expression holdsAtNeighbour = ConstantFolder.fold(inCommonType(operator, neighbour, value));
    if (holdsAtNeighbour.equals(Constant.TRUE)) {
      return inCommonType(inclusive, column, neighbour);
    }
    if (holdsAtNeighbour.equals(Constant.FALSE) && !operator.equals("=")) {
      return inCommonType(operator.substring(0, 1), column, neighbour);
    }
    return Functions.call(
        "and",
        inCommonType(inclusive, column, neighbour),
        Functions.call("or", holdsAtNeighbour, inCommonType("<>", column, neighbour)));
  }

  private static Expression inCommonType(String operator, Expression left, Expression right) {
    List<Expression> operands = List.of(left, right);
    boolean alike = isSignedInteger(left.type()) && isSignedInteger(right.type());
    return Overloads.call(operator, alike ? operands : toCommonType(operands));
  }

  private static List<Expression> toCommonType(List<Expression> given) {
    boolean hasNumber = Lists.anyMatch(given, operand -> operand.type().kind().isNumeric());
    List<Expression> operands =
        Lists.map(
            given,
            operand -> hasNumber ? asShown(operand, given) : Casts.enumerationAsText(operand));
    SqlType type = CommonTypes.ofComparison(operands);
    return Lists.map(operands, operand -> convert(operand, type));
  }

  /**
   * Among numbers with fixed fraction digits, a FLOAT(M,D) or DOUBLE(M,D) is only as exact as they
   * are.
   */
  private static Expression asShown(Expression operand, List<Expression> all) {
    if (!operand.type().kind().isFloatingPoint()) {
      return operand;
    }
    int scale = Lists.max(all, each -> Types.asNumber(each.type()).scale());
    return scale == SqlType.ANY_SCALE
        ? operand
        : Functions.call("round", operand, Constant.of(scale));
  }

  private static Expression convert(Expression operand, SqlType type) {
    return operand.type().kind().isString() && type.kind().isTemporal()
        ? Casts.apply(TemporalCastsLoops.stringToComparedTemporal(), type, operand)
        : Casts.implicit(operand, type);
  }

  static List<Expression> comparable(List<Expression> values) {
    int subject =
        values.size() == 2 && isFixed(values.get(0)) && !values.get(0).type().kind().isTemporal()
            ? 1
            : 0;
    Expression column = values.get(subject);
    List<Expression> converted = new ArrayList<>(values.size());
    for (Expression value : values) {
      converted.add(
          value == column || !isFixed(value) ? value : exactlyAs(column, readAs(column, value)));
    }
    return toCommonType(converted);
  }

  private static Expression exactlyAs(Expression column, Expression value) {
    Expression neighbour = neighbour(column, value);
    return neighbour != null && isSurelyEqual(neighbour, value) ? neighbour : value;
  }

  /** Each item is compared as it would be alone, so a list of mixed types is split by type. */
  static Expression in(Expression value, List<Expression> list) {
    if (list.size() == 1) {
      return compare("=", value, list.get(0));
    }
    if (Lists.allMatch(list, item -> namesMember(value, item))) {
      Stream<Expression> members = list.stream().map(item -> member(value, item));
      return new SpecialForm(
          Form.IN, Stream.concat(Stream.of(value), members).toList(), SqlType.BOOLEAN);
    }
    Map<Representation, List<Expression>> groups = new EnumMap<>(Representation.class);
    for (Expression item : list) {
      Expression read = isFixed(item) ? exactlyAs(value, readAs(value, item)) : item;
      SqlType type = read.type().kind() == TypeKind.NULL ? value.type() : read.type();
      groups
          .computeIfAbsent(type.representation(), unused -> new ArrayList<>(List.of(value)))
          .add(read);
    }
    return SpecialForm.or(Lists.map(List.copyOf(groups.values()), Comparing::inGroup));
  }

  /**
   * Where the column must be converted, a test of the bare column against neighbours goes first.
   */
  private static Expression inGroup(List<Expression> operands) {
    Expression column = operands.get(0);
    List<Expression> converted = toCommonType(operands);
    Expression exact = new SpecialForm(Form.IN, converted, SqlType.BOOLEAN);
    if (converted.get(0) == column) {
      return exact;
    }
    List<Expression> neighbours = new ArrayList<>(List.of(column));
    for (Expression item : operands.subList(1, operands.size())) {
      Expression neighbour = isFixed(item) ? neighbour(column, item) : null;
      if (neighbour == null) {
        return exact;
      }
      neighbours.add(neighbour);
    }
    return SpecialForm.and(List.of(new SpecialForm(Form.IN, neighbours, SqlType.BOOLEAN), exact));
  }

  /** Whether it has one value throughout a statement. */
  static boolean isFixed(Expression value) {
    return !value.readsColumn() && value.isDeterministic();
  }

  /** As {@link #readAs}, but a string that should be a date and is not is an error. */
  private static Expression readStrictlyAs(Expression operand, Expression fixed) {
    SqlType other = operand.type();
    if (!fixed.type().kind().isString()
        || !other.kind().isTemporal()
        || other.kind() == TypeKind.TIME) {
      return readAs(operand, fixed);
    }
    return inZoneOf(
        other,
        ConstantFolder.foldOrFail(
            TemporalCastsLoops.stringToRequiredDateTime()
                .call(
                    SqlType.time(TypeKind.DATETIME, Times.MAX_FRACTION_DIGITS),
                    fixed,
                    Constant.of(other.kind().name()))));
  }

  /** Beside a TIMESTAMP, a fixed date goes to UTC, which leaves the column bare. */
  private static Expression inZoneOf(SqlType other, Expression date) {
    return other.kind() == TypeKind.TIMESTAMP
        ? Casts.implicit(date, SqlType.time(TypeKind.TIMESTAMP, date.type().scale()))
        : date;
  }

  /** MySQL reads a fixed string, or a number that spells a date, as the other operand suggests. */
  private static Expression readAs(Expression operand, Expression fixed) {
    SqlType other = operand.type();
    SqlType type = fixed.type();
    boolean onlyBesideColumn =
        other.kind() == TypeKind.TIME || (other.kind().isTemporal() && type.kind().isNumeric());
    if (onlyBesideColumn && !(operand instanceof ColumnRef)) {
      return fixed;
    }
    if (other.kind().isTemporal() && (type.kind().isString() || type.kind().isNumeric())) {
      TypeKind kind = other.kind() == TypeKind.TIME ? TypeKind.TIME : TypeKind.DATETIME;
      Expression read =
          ConstantFolder.fold(convert(fixed, SqlType.time(kind, Times.MAX_FRACTION_DIGITS)));
      boolean staysNumber =
          type.kind().isNumeric()
              && ConstantFolder.fold(fixed) instanceof Constant
              && !(read instanceof Constant);
      return staysNumber ? fixed : inZoneOf(other, read);
    }
    if (type.kind().isTemporal()) {
      return inZoneOf(other, fixed);
    }
    if (other.equals(SqlType.YEAR)
        && operand instanceof ColumnRef
        && type.kind() != TypeKind.YEAR) {
      if (type.kind().isInteger()) {
        return Casts.apply(
            BitsAndYearsLoops.comparedInteger(), SqlType.BIGINT, Casts.toCount(fixed));
      }
      if (type.kind().isString() && !Types.isBitLiteral(type)) {
        return Casts.apply(BitsAndYearsLoops.comparedString(), SqlType.BIGINT, fixed);
      }
    }
    if (!other.kind().isInteger() && other.kind() != TypeKind.DECIMAL) {
      return fixed;
    }
    if (Types.isBitLiteral(type)) {
      return Casts.toInteger(fixed);
    }
    Expression number = type.kind().isString() ? Casts.asNumber(fixed) : fixed;
    return number.type().kind().isString()
        ? Casts.apply(NumberCastsLoops.stringToComparedDecimal(), Casts.WIDEST_DECIMAL, number)
        : number;
  }

  /** Null if the comparison leaves the column bare anyway, or if nothing can. */
  private static @Nullable Expression neighbour(Expression column, Expression fixed) {
    SqlType type = column.type();
    SqlType other = fixed.type();
    if (!(column instanceof ColumnRef)) {
      return null;
    }
    if (type.kind().isInteger() && other.kind().isNumeric()) {
      boolean unsigned = Integers.usesSignBit(type);
      if (other.kind().isInteger() && Integers.usesSignBit(other) == unsigned) {
        return null;
      }
      // Beyond 2^53, several integers equal one double.
      if (other.kind().isFloatingPoint() && Integers.bits(type) > Integer.SIZE) {
        return null;
      }
      SqlType widest = unsigned ? SqlType.UNSIGNED_BIGINT : SqlType.BIGINT;
      return ConstantFolder.fold(
          NumberCastsLoops.nearestInteger().call(widest, Casts.toDecimal(fixed)));
    }
    if (type.kind() == TypeKind.DECIMAL
        && other.kind() == TypeKind.DECIMAL
        && other.workingScale() > type.workingScale()) {
      return ConstantFolder.fold(
          Casts.implicit(
              fixed,
              Types.decimal(Types.integerDigits(other) + 1, type.scale(), type.workingScale())));
    }
    if (type.kind() == TypeKind.DATE
        && (other.kind() == TypeKind.DATETIME || other.kind() == TypeKind.TIMESTAMP)) {
      return ConstantFolder.fold(Casts.implicit(fixed, type));
    }
    return null;
  }

  private static boolean isSurelyEqual(Expression neighbour, Expression value) {
    return neighbour instanceof Constant constant
        && (constant.value() == null
            || ConstantFolder.fold(inCommonType("=", neighbour, value)).equals(Constant.TRUE));
  }

  /** A value as a date, which is the zero date if the value spells none. */
  static Expression asTemporal(Expression value, SqlType type) {
    TypeKind kind = value.type().kind();
    return convert(
        kind.isTemporal() || kind == TypeKind.NULL ? value : TimeCalls.asDateText(value), type);
  }

  private static boolean isSignedInteger(SqlType type) {
    return type.kind().isInteger() && !type.unsigned();
  }
}
