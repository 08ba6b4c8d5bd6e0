package dev.quarry.expression.aggregate;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.typing.Functions;
import dev.quarry.expression.typing.JsonCalls;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Integers;
import java.util.List;

/** The aggregate functions, with their typing rules. */
public enum AggregateFunction {
  /** Counts the rows in which no argument is NULL. {@code COUNT(*)} has no arguments. */
  COUNT,
  SUM,
  AVG,
  MIN,
  MAX,
  VAR_POP,
  VAR_SAMP,
  STDDEV_POP,
  STDDEV_SAMP,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  GROUP_CONCAT,
  JSON_ARRAYAGG,
  JSON_OBJECTAGG,
  APPROX_COUNT_DISTINCT,
  /** Takes the value, and the fraction as a constant. */
  PERCENTILE_CONT,
  /** The COUNT of a group, from those of its parts. Only the planner writes it. */
  SUM_OF_COUNTS,
  /** The AVG of a group, from the SUM and the COUNT of each of its parts. Likewise. */
  AVG_OF_SUMS,
  /** The value of the group's first row, NULL or not. */
  ANY_VALUE;

  private static final int MAX_BIT_BYTES = 511;

  /** The digits that MySQL adds to the precision of a sum. */
  private static final int SUM_DIGITS = 22;

  /**
   * MySQL divides in words of nine digits, and keeps the whole last word until it shows a value.
   */
  private static final int DIGITS_PER_WORD = 9;

  /** An argument as the function takes it. */
  public Expression convert(Expression argument, int position) {
    SqlType given = argument.type();
    return switch (this) {
      case SUM, AVG -> Functions.cast(argument, summedType(given));
      case VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP, PERCENTILE_CONT ->
          Functions.cast(argument, SqlType.DOUBLE);
      case JSON_ARRAYAGG -> JsonCalls.value(argument);
      case JSON_OBJECTAGG -> position == 0 ? JsonCalls.text(argument) : JsonCalls.value(argument);
      case BIT_AND, BIT_OR, BIT_XOR -> bits(argument);
      case MIN, MAX ->
          given.kind().isEnumeration()
              ? Functions.cast(
                  argument, SqlType.string(TypeKind.CHAR, given.length(), given.collation()))
              : argument;
      case APPROX_COUNT_DISTINCT -> Functions.settle(argument);
      case COUNT, GROUP_CONCAT, ANY_VALUE, SUM_OF_COUNTS, AVG_OF_SUMS -> argument;
    };
  }

  private static Expression bits(Expression argument) {
    if (!Types.isBinaryString(argument.type())) {
      return Functions.call("|", argument, Constant.of(0));
    }
    if (argument.type().length() > MAX_BIT_BYTES) {
      throw new SqlException(ErrorCode.BITWISE_AGGREGATE_SIZE);
    }
    return argument;
  }

  /** Integers are summed as signed longs, so those that may not be one become decimals. */
  private static SqlType summedType(SqlType given) {
    SqlType number = Types.asNumber(given);
    return Integers.usesSignBit(number) ? SqlType.decimal(number.precision(), 0) : number;
  }

  SqlType resultType(List<Expression> arguments) {
    return switch (this) {
      case COUNT, APPROX_COUNT_DISTINCT, SUM_OF_COUNTS -> SqlType.BIGINT;
      case JSON_ARRAYAGG, JSON_OBJECTAGG -> SqlType.JSON;
      case SUM, AVG, AVG_OF_SUMS -> quotientOrSumType(arguments);
      case VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP, PERCENTILE_CONT -> SqlType.DOUBLE;
      case BIT_AND, BIT_OR, BIT_XOR ->
          arguments.get(0).type().kind().isString()
              ? SqlType.varbinary(arguments.get(0).type().length())
              : SqlType.UNSIGNED_BIGINT;
      case MIN, MAX ->
          arguments.get(0).type().kind() == TypeKind.YEAR
              ? Types.COMPUTED_YEAR
              : arguments.get(0).type().withoutDisplay();
      case GROUP_CONCAT, ANY_VALUE -> arguments.get(0).type();
    };
  }

  private SqlType quotientOrSumType(List<Expression> arguments) {
    SqlType argument = arguments.get(0).type();

    if (argument.representation() == Representation.DOUBLE) {
      return Types.floatingPoint(argument.scale() + (this != SUM ? Returns.DIVISION_DIGITS : 0));
    }
    if (this == SUM) {
      return sumType(argument);
    }
    int words =
        (argument.workingScale() + Returns.DIVISION_DIGITS + DIGITS_PER_WORD - 1) / DIGITS_PER_WORD;
    return SqlType.decimal(
            Math.min(argument.precision() + Returns.DIVISION_DIGITS, SqlType.MAX_DECIMAL_PRECISION),
            Math.min(argument.scale() + Returns.DIVISION_DIGITS, SqlType.MAX_DECIMAL_SCALE))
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
