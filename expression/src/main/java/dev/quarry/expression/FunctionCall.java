package dev.quarry.expression;

import dev.quarry.types.SqlType;
import java.util.List;
import java.util.stream.Collectors;

/** A function applied to arguments that have already been cast to the types it takes. */
public record FunctionCall(ScalarFunction function, List<Expression> arguments, SqlType type)
    implements Expression {
  public FunctionCall {
    arguments = List.copyOf(arguments);
  }

  @Override
  public boolean nullable() {
    return function.has(ScalarFunction.Trait.MAY_RETURN_NULL)
        || arguments.stream().anyMatch(Expression::nullable);
  }

  @Override
  public Expression withArguments(List<Expression> newArguments) {
    return new FunctionCall(function, newArguments, type);
  }

  @Override
  public String toString() {
    String name = function.name();
    return format(name, arguments, arguments.size() == 2 && !Character.isLetter(name.charAt(0)));
  }

  static String format(String name, List<Expression> arguments, boolean infix) {
    String list =
        arguments.stream()
            .map(Expression::toString)
            .collect(Collectors.joining(infix ? " " + name + " " : ", "));
    return (infix ? "(" : name + "(") + list + ")";
  }
}
