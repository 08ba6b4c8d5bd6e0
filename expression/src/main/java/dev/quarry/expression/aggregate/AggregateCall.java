package dev.quarry.expression.aggregate;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function applied to arguments that it has {@linkplain AggregateFunction#convert
 * converted}.
 *
 * @param distinct a distinct call has no partial state: all of a group's rows must meet in one
 *     place
 */
public record AggregateCall(
    AggregateFunction function,
    List<Expression> arguments,
    boolean distinct,
    @Nullable Concatenation concatenation) {
  public AggregateCall {
    arguments = List.copyOf(arguments);
  }

  /** Any call but one of GROUP_CONCAT. */
  public AggregateCall(AggregateFunction function, List<Expression> arguments, boolean distinct) {
    this(function, arguments, distinct, null);
  }

  public SqlType type() {
    SqlType type = function.resultType(arguments);
    return concatenation == null ? type : concatenation.resultType(type.collation());
  }

  /** The result for no rows. */
  public Constant emptyValue() {
    if (isOfBytes()) {
      return new Constant(ByteBits.neutral(function, type()), type());
    }
    return new Constant(
        switch (function) {
          case COUNT, APPROX_COUNT_DISTINCT, SUM_OF_COUNTS, BIT_OR, BIT_XOR -> (Object) 0L;
          case BIT_AND -> Long.valueOf(-1);
          default -> null;
        },
        type());
  }

  private boolean isOfBytes() {
    return (function == AggregateFunction.BIT_AND
            || function == AggregateFunction.BIT_OR
            || function == AggregateFunction.BIT_XOR)
        && type().kind().isString();
  }

  public boolean nullable() {
    return emptyValue().nullable();
  }

  public AggregateCall withArguments(List<Expression> newArguments) {
    return new AggregateCall(function, newArguments, distinct, concatenation);
  }

  /** Whether shares of a group's rows can be aggregated apart, and their states merged. */
  public boolean isSplittable() {
    return !distinct && !stateTypes().isEmpty();
  }

  /** The columns that carry a group's partial state. */
  public List<SqlType> stateTypes() {
    return switch (function) {
      case APPROX_COUNT_DISTINCT, PERCENTILE_CONT -> List.of(SqlType.varbinary(Short.MAX_VALUE));
      case COUNT, SUM_OF_COUNTS, MIN, MAX, BIT_AND, BIT_OR, BIT_XOR -> List.of(type());
      case ANY_VALUE -> List.of(type(), SqlType.BOOLEAN);
      case SUM, AVG, AVG_OF_SUMS ->
          List.of(AggregateFunction.sumType(arguments.get(0).type()), SqlType.BIGINT);
      case VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP ->
          List.of(SqlType.BIGINT, SqlType.DOUBLE, SqlType.DOUBLE);
      case GROUP_CONCAT, JSON_ARRAYAGG, JSON_OBJECTAGG -> List.of();
    };
  }

  /** An accumulator that takes every row it is given, whether or not the call is distinct. */
  public Accumulator newAccumulator(EvaluationContext context) {
    return switch (function) {
      case COUNT -> new Count();
      case SUM_OF_COUNTS -> new MergedResults(new Count());
      case AVG_OF_SUMS ->
          new MergedResults(
              new AggregateCall(AggregateFunction.AVG, arguments.subList(0, 1), false)
                  .newAccumulator(context));
      case APPROX_COUNT_DISTINCT -> new DistinctSketch(arguments.get(0).type());
      case PERCENTILE_CONT ->
          new Percentile((Double) requireNonNull(((Constant) arguments.get(1)).value()));
      case MIN, MAX ->
          type().representation() == Representation.LONG
              ? new LongExtreme(type(), function == AggregateFunction.MAX)
              : new Extreme(type(), function == AggregateFunction.MAX ? 1 : -1);
      case ANY_VALUE -> new FirstValue(type());
      case SUM, AVG ->
          type().representation() == Representation.DOUBLE
              ? new DoubleSum(function == AggregateFunction.AVG)
              : new ExactSum(
                  arguments.get(0).type().workingScale(), function == AggregateFunction.AVG);
      case VAR_POP, VAR_SAMP -> new Variance(function == AggregateFunction.VAR_SAMP, false);
      case STDDEV_POP, STDDEV_SAMP -> new Variance(function == AggregateFunction.STDDEV_SAMP, true);
      case BIT_AND, BIT_OR, BIT_XOR ->
          isOfBytes() ? new ByteBits(function, type()) : new Bits(function);
      case JSON_ARRAYAGG, JSON_OBJECTAGG -> new JsonAggregate(Scope.typesOf(arguments));
      case GROUP_CONCAT ->
          new GroupConcat(Scope.typesOf(arguments), requireNonNull(concatenation), context);
    };
  }

  @Override
  public String toString() {
    String list =
        arguments.isEmpty()
            ? "*"
            : arguments.stream().map(Expression::toString).collect(Collectors.joining(", "));
    return function.name().toLowerCase(Locale.ROOT)
        + "("
        + (distinct ? "distinct " : "")
        + list
        + ")";
  }
}
