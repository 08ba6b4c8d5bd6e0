package dev.quarry.expression.window;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function over a window.
 *
 * @param aggregate for {@link WindowFunction#AGGREGATE} only, with the same arguments
 */
public record WindowCall(
    WindowFunction function,
    List<Expression> arguments,
    @Nullable AggregateCall aggregate,
    Frame frame) {
  public SqlType type() {
    return switch (function) {
      case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> SqlType.UNSIGNED_BIGINT;
      case PERCENT_RANK, CUME_DIST -> SqlType.DOUBLE;
      case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> arguments.get(0).type();
      case AGGREGATE -> requireNonNull(aggregate).type();
    };
  }

  public boolean nullable() {
    return aggregate != null
        ? aggregate.nullable()
        : !arguments.isEmpty() && function != WindowFunction.NTILE;
  }

  /** Everything that it evaluates for a row. */
  public List<Expression> reads() {
    return Stream.of(arguments, frame.start().values(), frame.end().values())
        .flatMap(List::stream)
        .toList();
  }

  public WindowCall map(UnaryOperator<Expression> change) {
    List<Expression> changed = Lists.map(arguments, change);
    return new WindowCall(
        function,
        changed,
        aggregate == null ? null : aggregate.withArguments(changed),
        new Frame(frame.byValue(), frame.start().map(change), frame.end().map(change)));
  }

  @Override
  public String toString() {
    return aggregate != null
        ? aggregate.toString()
        : arguments.stream()
            .map(Expression::toString)
            .collect(Collectors.joining(", ", function.name().toLowerCase(Locale.ROOT) + "(", ")"));
  }
}
