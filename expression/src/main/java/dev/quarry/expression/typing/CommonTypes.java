package dev.quarry.expression.typing;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Expression;
import dev.quarry.expression.function.Types;
import dev.quarry.types.Lists;
import dev.quarry.types.Shape;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Doubles;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.time.Times;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;

/** The one type that stands for several: to hold their values, or to compare them. */
final class CommonTypes {
  private CommonTypes() {}

  /**
   * The type of a function that gives one of its arguments, which differs a little from UNION's.
   */
  static SqlType ofChoice(List<Expression> given) {
    SqlType type = ofResults(given);
    List<SqlType> types = typesBesidesNull(given);
    if (type.equals(SqlType.DOUBLE)
        && Lists.allMatch(
            types,
            each ->
                each.kind() == TypeKind.FLOAT
                    || (each.kind().isInteger() && each.precision() <= Doubles.FLOAT_PRECISION))) {
      return SqlType.FLOAT;
    }
    if (!types.isEmpty() && all(types, kind -> kind == TypeKind.YEAR)) {
      return Types.COMPUTED_YEAR;
    }
    // A copy of the type of predicates is that of a plain number.
    return type == SqlType.BOOLEAN ? type.withLength(1) : type;
  }

  static SqlType ofResults(List<Expression> given) {
    boolean allJson = all(typesBesidesNull(given), kind -> kind == TypeKind.JSON);
    List<Expression> values =
        Lists.map(
            given,
            value ->
                value.type().kind() == TypeKind.JSON && !allJson
                    ? Casts.toText(value)
                    : Casts.enumerationAsText(value));
    List<SqlType> types = typesBesidesNull(values);
    if (types.isEmpty()) {
      return SqlType.NULL;
    }
    if (types.size() == 1 && !Types.isBitLiteral(types.get(0))) {
      return types.get(0);
    }
    if (Lists.allMatch(types, type -> type.shape() != null)) {
      Shape first = requireNonNull(types.get(0).shape());
      return SqlType.geometry(
          Lists.allMatch(types, type -> type.shape() == first) ? first : Shape.GEOMETRY);
    }
    if (all(types, TypeKind::isNumeric)) {
      return ofNumbers(types);
    }
    if (all(types, TypeKind::isTemporal)) {
      return ofTemporals(types, Lists.max(types, SqlType::scale));
    }
    Collation collation = Collations.ofResult(values, "case");
    boolean isText = Lists.anyMatch(types, type -> type.kind() == TypeKind.TEXT);
    // The length of a TEXT or of a binary string counts bytes.
    boolean inBytes = isText || collation == Collation.BINARY;
    long length =
        types.stream()
            .mapToLong(type -> inBytes ? bytesAs(type, collation) : type.textLength())
            .max()
            .orElseThrow();
    if (isText) {
      return SqlType.string(TypeKind.TEXT, Math.min(length, Types.MAX_TEXT_BYTES), collation);
    }
    boolean fixedWidth =
        Lists.anyMatch(types, type -> type.kind() == TypeKind.CHAR)
            && !Lists.anyMatch(given, value -> value.type().kind() == TypeKind.VARCHAR);
    return fixedWidth
        ? SqlType.string(TypeKind.CHAR, length, collation)
        : Types.string(length, collation);
  }

  /** The most bytes that a value takes once it is a string of that collation. */
  private static long bytesAs(SqlType type, Collation collation) {
    if (!type.kind().hasCollation()) {
      return type.textLength();
    }
    CharacterSet own = type.collation().characterSet();
    CharacterSet set = collation == Collation.BINARY ? own : collation.characterSet();
    return type.kind() == TypeKind.TEXT && set == own
        ? type.length()
        : type.textLength() * set.maxBytes();
  }

  /** Fixed strings have already been read as the other operand suggests. */
  static SqlType ofComparison(List<Expression> values) {
    List<SqlType> types = typesBesidesNull(values);
    if (types.isEmpty()) {
      return SqlType.BIGINT;
    }
    if (types.contains(SqlType.JSON)) {
      return SqlType.JSON;
    }
    if (all(types, TypeKind::isString)) {
      return types.get(0).withCollation(Collations.common(values, "=")).withUnsigned(false);
    }
    if (all(types, kind -> kind.isTemporal() || kind.isString())) {
      List<SqlType> temporals = Lists.filter(types, type -> type.kind().isTemporal());
      SqlType type = ofTemporals(temporals, Times.MAX_FRACTION_DIGITS);
      if (type.kind() == TypeKind.TIMESTAMP && temporals.size() < types.size()) {
        return SqlType.time(TypeKind.DATETIME, type.scale());
      }
      boolean asText = type.kind() == TypeKind.TIME && temporals.size() < types.size();
      return asText ? Types.string(type.length(), Collations.common(values, "=")) : type;
    }
    SqlType number = ofNumbers(Lists.map(types, type -> bitsAsInteger(Types.asNumber(type))));
    return number.kind().isFloatingPoint() ? SqlType.DOUBLE : number;
  }

  private static SqlType bitsAsInteger(SqlType type) {
    return type.kind() == TypeKind.BIT
        ? Types.integer(type.precision(), Integers.usesSignBit(type))
        : type;
  }

  private static List<SqlType> typesBesidesNull(List<Expression> values) {
    List<SqlType> types = new ArrayList<>(2);
    for (int i = 0; i < values.size(); i++) {
      SqlType type = values.get(i).type().withoutDisplay();
      // Repeats matter only where they hide that there is one type alone.
      boolean repeats = !types.isEmpty() && types.get(0).equals(type);
      if (type.kind() != TypeKind.NULL && !repeats) {
        types.add(type);
      }
    }
    return List.copyOf(types);
  }

  private static SqlType ofNumbers(List<SqlType> types) {
    if (!all(types, kind -> !kind.isFloatingPoint())) {
      boolean small =
          all(
              types,
              kind ->
                  kind == TypeKind.FLOAT
                      || (kind.isInteger() && Integers.bits(kind) < Integer.SIZE));
      int scale = Lists.max(types, SqlType::scale);
      SqlType free = small ? SqlType.FLOAT : SqlType.DOUBLE;
      return scale == SqlType.ANY_SCALE
          ? free
          : SqlType.floatingPoint(
              free.kind(), Lists.max(types, Types::integerDigits) + scale, scale);
    }
    int digits = Lists.max(types, Types::integerDigits);
    if (all(types, kind -> kind == TypeKind.BIT)) {
      return SqlType.bit(Lists.max(types, Integers::bits));
    }
    boolean unsigned = Lists.allMatch(types, SqlType::unsigned);
    if (all(types, TypeKind::isInteger) && !all(types, kind -> kind != TypeKind.BIT)) {
      return unsigned ? Types.integer(digits, true) : Types.decimal(digits, 0, 0);
    }
    if (all(types, TypeKind::isInteger)) {
      // Among signed types, an unsigned one needs the next wider kind.
      int bits =
          Lists.max(types, type -> Integers.bits(type) + (type.unsigned() && !unsigned ? 1 : 0));
      for (TypeKind kind : EnumSet.range(TypeKind.TINYINT, TypeKind.BIGINT)) {
        if (Integers.bits(kind) >= bits) {
          return SqlType.integer(kind, unsigned).withLength(digits);
        }
      }
    }
    return Types.decimal(
        digits, Lists.max(types, SqlType::scale), Lists.max(types, SqlType::workingScale));
  }

  private static SqlType ofTemporals(List<SqlType> types, int fractionDigits) {
    TypeKind first = types.get(0).kind();
    TypeKind kind = all(types, other -> other == first) ? first : TypeKind.DATETIME;
    return kind == TypeKind.DATE ? SqlType.DATE : SqlType.time(kind, fractionDigits);
  }

  private static boolean all(List<SqlType> types, Predicate<TypeKind> test) {
    for (int i = 0; i < types.size(); i++) {
      if (!test.test(types.get(i).kind())) {
        return false;
      }
    }
    return true;
  }
}
