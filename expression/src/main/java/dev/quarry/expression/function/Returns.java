package dev.quarry.expression.function;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.types.Shape;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import dev.quarry.types.time.Times;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/** The rules for a function's result type. They see the arguments after conversion. */
public enum Returns {
  /** Whoever builds the call gives the type. SQL cannot call such a function by its name. */
  GIVEN,
  BOOLEAN,
  /** An integer of the size of INT, such as a length or a part of a date. */
  INT,
  BIGINT,
  UNSIGNED,
  DOUBLE,
  YEAR,
  DATE,
  /** With the fraction digits of the first argument, or that the first argument asks for. */
  DATETIME,
  TIME,
  /** The type of the first argument. */
  FIRST,
  /** The first argument's kind of number with room for a carry, signed or not as it is. */
  MAGNITUDE,
  NEGATION,
  SUM,
  PRODUCT,
  QUOTIENT,
  INTEGER_QUOTIENT,
  REMAINDER,
  /** The first argument, cut to the digits that the second asks for. */
  ROUNDED,
  /** The first argument without its fraction. It is then made a BIGINT if that surely holds it. */
  WHOLE,
  /** A string no longer than the first argument. */
  SUBSTRING,
  /** The same, and no longer than the last argument says. */
  PIECE,
  /** A string no longer than all arguments together. */
  CONCATENATION,
  /** The other arguments with the first between them. */
  JOINED,
  /** A string like the first argument, as long as the second argument says. */
  PADDED,
  REPETITION,
  REPLACEMENT,
  /** Text under the default collation that is at most some times as long as the string argument. */
  DESCRIPTION,
  /** Short text under the default collation, such as a name or a digest. */
  WORD,
  /** A binary string that is at most a little longer than the first argument. */
  BYTES,
  /** A binary string of a few bytes. */
  FEW_BYTES,
  /** A binary string of any length. */
  MANY_BYTES,
  /** Text under the default collation, as long as the first argument says. */
  COUNTED,
  /** Any one of the string arguments. */
  CHOICE,
  /** The first argument, at most twice as long and in quotes. */
  QUOTED,
  /** A bit for each of up to 64 strings, with separators. */
  FLAGS,
  /** The first argument with any of its parts replaced. */
  REWRITTEN,
  /** A DATETIME or TIME with as many fraction digits as the finest argument has. */
  FINEST_DATETIME,
  FINEST_TIME,
  JSON,
  GEOMETRY,
  POINT,
  /** A DOUBLE that is shown with six fraction digits. */
  PI;

  /** The default of {@code div_precision_increment}. */
  public static final int DIVISION_DIGITS = 4;

  /** MySQL computes decimals in words of this many digits, which shows in quotients. */
  private static final int WORD_DIGITS = 9;

  private static final int WORD_LENGTH = 128;
  private static final long ANY_LENGTH = 1 << 24;

  public SqlType of(List<Expression> arguments) {
    SqlType first = arguments.isEmpty() ? SqlType.NULL : arguments.get(0).type();
    SqlType last = arguments.isEmpty() ? SqlType.NULL : arguments.get(arguments.size() - 1).type();
    return switch (this) {
      case GIVEN -> throw new IllegalStateException("The caller gives the type");
      case BOOLEAN -> SqlType.BOOLEAN;
      case JSON -> SqlType.JSON;
      case GEOMETRY -> SqlType.geometry(Shape.GEOMETRY);
      case POINT -> SqlType.geometry(Shape.POINT);
      case INT -> Types.integer(SqlType.INT.length(), false);
      case BIGINT -> SqlType.BIGINT;
      case UNSIGNED -> SqlType.UNSIGNED_BIGINT;
      case DOUBLE -> SqlType.DOUBLE;
      case YEAR -> Types.COMPUTED_YEAR;
      case DATE -> SqlType.DATE;
      case DATETIME -> SqlType.time(TypeKind.DATETIME, fractionDigits(arguments));
      case TIME -> SqlType.time(TypeKind.TIME, fractionDigits(arguments));
      case FIRST -> first.withoutDisplay();
      case MAGNITUDE -> Types.integer(first.precision() + 1L, first.unsigned());
      case NEGATION ->
          first.kind().isInteger()
              ? Types.integer(first.precision(), false)
              : first.withUnsigned(false).withoutDisplay();
      case SUM -> sum(first, last);
      case PRODUCT -> product(first, last);
      case QUOTIENT -> quotient(first, last, DIVISION_DIGITS);
      case INTEGER_QUOTIENT ->
          Types.integer(
              Types.integerDigits(first) + (long) last.scale(),
              first.unsigned() || last.unsigned());
      case REMAINDER -> remainder(first, last);
      case ROUNDED ->
          rounded(first, arguments.size() == 1 ? 0 : constant(arguments, first.scale()));
      case WHOLE -> Types.decimal(Types.integerDigits(first) + 1, 0, 0);
      case SUBSTRING -> Types.string(first.length(), first.collation());
      case PIECE -> Types.string(lastCount(arguments, first.length()), first.collation());
      case CONCATENATION ->
          Types.string(strings(arguments).mapToLong(SqlType::length).sum(), collation(arguments));
      case CHOICE ->
          Types.string(
              strings(arguments).mapToLong(SqlType::length).max().orElseThrow(),
              collation(arguments));
      case FLAGS ->
          Types.string(2L * Long.SIZE * CHOICE.of(arguments).length(), collation(arguments));
      case QUOTED -> Types.string(2 * first.length() + 4, first.collation());
      case REWRITTEN -> Types.string(ANY_LENGTH, first.collation());
      case WORD -> SqlType.varchar(WORD_LENGTH);
      case COUNTED -> Types.string(lastCount(arguments, ANY_LENGTH), Collation.UTF8MB4_0900_AI_CI);
      case BYTES -> Types.string(first.length() + WORD_LENGTH, Collation.BINARY);
      case FEW_BYTES -> SqlType.varbinary(Math.max(16, 4L * arguments.size()));
      case MANY_BYTES -> Types.string(ANY_LENGTH, Collation.BINARY);
      case FINEST_DATETIME -> SqlType.time(TypeKind.DATETIME, finest(arguments));
      case FINEST_TIME -> SqlType.time(TypeKind.TIME, finest(arguments));
      case PI -> SqlType.floatingPoint(TypeKind.DOUBLE, 8, 6);
      case PADDED -> Types.string(count(arguments), first.collation());
      case REPETITION -> Types.string(first.length() * count(arguments), first.collation());
      case REPLACEMENT ->
          Types.string(
              first.length() * Math.max(1, Math.min(ANY_LENGTH, last.length())), first.collation());
      case JOINED ->
          Types.string(
              CONCATENATION.of(arguments).length() + first.length() * (arguments.size() - 3),
              first.collation());
      case DESCRIPTION ->
          Types.string(
              Math.max(16, strings(arguments).mapToLong(SqlType::length).sum() * 10),
              Collation.UTF8MB4_0900_AI_CI);
    };
  }

  public boolean isText() {
    return isOwnText() || EnumSet.range(SUBSTRING, REWRITTEN).contains(this);
  }

  /** Whether the result is text whose collation does not come from the arguments. */
  public boolean isOwnText() {
    return this == DESCRIPTION
        || this == WORD
        || this == COUNTED
        || this == BYTES
        || this == FEW_BYTES
        || this == MANY_BYTES;
  }

  private static Stream<SqlType> strings(List<Expression> arguments) {
    return arguments.stream().map(Expression::type).filter(type -> type.kind().isString());
  }

  private static Collation collation(List<Expression> arguments) {
    return strings(arguments).findFirst().orElseThrow().collation();
  }

  private static int finest(List<Expression> arguments) {
    return arguments.stream()
        .mapToInt(argument -> Math.min(argument.type().scale(), Times.MAX_FRACTION_DIGITS))
        .max()
        .orElseThrow();
  }

  private static long constant(List<Expression> arguments, long otherwise) {
    return arguments.get(1) instanceof Constant constant && constant.value() instanceof Long value
        ? value
        : otherwise;
  }

  private static long lastCount(List<Expression> arguments, long limit) {
    return arguments.get(arguments.size() - 1) instanceof Constant constant
            && constant.value() instanceof Long count
        ? Math.max(0, Math.min(limit, count))
        : limit;
  }

  private static long count(List<Expression> arguments) {
    long count = constant(arguments, ANY_LENGTH);
    return count < 0 ? ANY_LENGTH : Math.min(ANY_LENGTH, count);
  }

  private static int fractionDigits(List<Expression> arguments) {
    if (arguments.isEmpty()) {
      return 0;
    }
    Expression first = arguments.get(0);
    if (first.type().kind().isTemporal()) {
      return first.type().scale();
    }
    if (!(first instanceof Constant constant && constant.value() instanceof Long digits)) {
      throw SqlException.notSupported("a precision that is not a literal");
    }
    if (digits < 0 || digits > Times.MAX_FRACTION_DIGITS) {
      throw new SqlException(ErrorCode.TOO_BIG_PRECISION, digits, "now", Times.MAX_FRACTION_DIGITS);
    }
    return digits.intValue();
  }

  private static SqlType sum(SqlType left, SqlType right) {
    int digits = Math.max(Types.integerDigits(left), Types.integerDigits(right)) + 1;
    return left.kind().isInteger()
        ? Types.integer(digits, left.unsigned() || right.unsigned())
        : Types.decimal(digits, Math.max(left.scale(), right.scale()), left.workingScale());
  }

  private static SqlType product(SqlType left, SqlType right) {
    int digits = Types.integerDigits(left) + Types.integerDigits(right);
    return left.kind().isInteger()
        ? Types.integer(digits, left.unsigned() || right.unsigned())
        : Types.decimal(
            digits, left.scale() + right.scale(), left.workingScale() + right.workingScale());
  }

  /** A decimal quotient that shows that many more fraction digits than its dividend. */
  public static SqlType quotient(SqlType left, SqlType right, int moreDigits) {
    int carried = wholeWords(left.workingScale()) + wholeWords(right.workingScale());
    int needed = wholeWords(left.workingScale() + right.workingScale() + moreDigits);
    return Types.decimal(
        Types.integerDigits(left) + right.scale(),
        left.scale() + moreDigits,
        Math.max(carried, needed));
  }

  public static int wholeWords(int digits) {
    return (digits + WORD_DIGITS - 1) / WORD_DIGITS * WORD_DIGITS;
  }

  private static SqlType remainder(SqlType left, SqlType right) {
    int digits = Math.max(Types.integerDigits(left), Types.integerDigits(right));
    return left.kind().isInteger()
        ? Types.integer(digits, left.unsigned())
        : Types.decimal(digits, Math.max(left.scale(), right.scale()), left.workingScale());
  }

  private static SqlType rounded(SqlType value, long digits) {
    int scale = (int) Math.max(0, Math.min(value.scale(), digits));
    int carry = digits < value.scale() ? 1 : 0;
    return Types.decimal(Types.integerDigits(value) + carry, scale, scale);
  }
}
