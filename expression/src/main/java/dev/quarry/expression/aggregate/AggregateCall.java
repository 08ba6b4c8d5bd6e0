package dev.quarry.expression.aggregate;

import dev.quarry.expression.Expression;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * An aggregate function applied to arguments of its {@link AggregateFunction#argumentType}.
 *
 * @param distinct a distinct call has no partial state: all of a group's rows must meet in one
 *     place
 */
public record AggregateCall(
    AggregateFunction function, List<Expression> arguments, boolean distinct) {
  public AggregateCall {
    arguments = List.copyOf(arguments);
  }

  public SqlType type() {
    return function.resultType(arguments);
  }

  public boolean nullable() {
    return function != AggregateFunction.COUNT;
  }

  public AggregateCall withArguments(List<Expression> newArguments) {
    return new AggregateCall(function, newArguments, distinct);
  }

  /** The columns that carry a group's partial state. */
  public List<SqlType> stateTypes() {
    return switch (function) {
      case COUNT, MIN, MAX -> List.of(type());
      case ANY_VALUE -> List.of(type(), SqlType.BOOLEAN);
      case SUM, AVG -> List.of(AggregateFunction.sumType(arguments.get(0).type()), SqlType.BIGINT);
    };
  }

  /** An accumulator that takes every row it is given, whether or not the call is distinct. */
  public Accumulator newAccumulator() {
    return switch (function) {
      case COUNT -> new Count();
      case MIN -> new Extreme(type(), -1);
      case MAX -> new Extreme(type(), 1);
      case ANY_VALUE -> new FirstValue(type());
      case SUM, AVG ->
          type().representation() == Representation.DOUBLE
              ? new DoubleSum(function == AggregateFunction.AVG)
              : new ExactSum(
                  arguments.get(0).type().workingScale(), function == AggregateFunction.AVG);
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
