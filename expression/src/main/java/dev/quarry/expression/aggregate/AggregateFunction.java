package dev.quarry.expression.aggregate;

import dev.quarry.expression.Expression;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.List;

/** The aggregate functions, with their typing rules. */
public enum AggregateFunction {
  /** Counts the rows in which no argument is NULL. {@code COUNT(*)} has no arguments. */
  COUNT,
  SUM,
  AVG,
  MIN,
  MAX,
  /** The value of the group's first row, NULL or not. */
  ANY_VALUE;

  /** The digits that MySQL adds to the precision of a sum. */
  private static final int SUM_DIGITS = 22;

  /** MySQL's default {@code div_precision_increment}. */
  private static final int QUOTIENT_DIGITS = 4;

  /**
   * MySQL divides in words of nine digits, and keeps the whole last word until it shows a value.
   */
  private static final int DIGITS_PER_WORD = 9;

  /** The type that an argument must first be cast to. */
  public SqlType argumentType(SqlType given) {
    if (this != SUM && this != AVG) {
      return given;
    }
    TypeKind kind = given.kind();
    if (kind.isTemporal()) {
      int digits = kind == TypeKind.DATE ? 8 : kind == TypeKind.TIME ? 7 : 14;
      return SqlType.decimal(digits + given.scale(), given.scale());
    }
    if (kind == TypeKind.BIGINT && given.unsigned()) {
      return SqlType.decimal(given.precision(), 0);
    }
    return kind.isNumeric() ? given : SqlType.DOUBLE;
  }

  SqlType resultType(List<Expression> arguments) {
    if (this == COUNT) {
      return SqlType.BIGINT;
    }
    SqlType argument = arguments.get(0).type();
    if (this != SUM && this != AVG) {
      return argument;
    }
    if (argument.representation() == Representation.DOUBLE) {
      return SqlType.DOUBLE;
    }
    if (this == SUM) {
      return sumType(argument);
    }
    int words = (argument.workingScale() + QUOTIENT_DIGITS + DIGITS_PER_WORD - 1) / DIGITS_PER_WORD;
    return SqlType.decimal(
            Math.min(argument.precision() + QUOTIENT_DIGITS, SqlType.MAX_DECIMAL_PRECISION),
            Math.min(argument.scale() + QUOTIENT_DIGITS, SqlType.MAX_DECIMAL_SCALE))
        .withWorkingScale(words * DIGITS_PER_WORD);
  }

  static SqlType sumType(SqlType argument) {
    if (argument.representation() == Representation.DOUBLE) {
      return SqlType.DOUBLE;
    }
    int precision = Math.min(argument.precision() + SUM_DIGITS, SqlType.MAX_DECIMAL_PRECISION);
    return SqlType.decimal(precision, argument.scale()).withWorkingScale(argument.workingScale());
  }
}
