package dev.quarry.expression;

import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import java.util.List;
import java.util.stream.Collectors;

/** A function applied to arguments that have already been cast to the types it takes. */
public final class FunctionCall extends Expression {
  private final ScalarFunction function;

  public FunctionCall(ScalarFunction function, List<Expression> arguments, SqlType type) {
    super(
        type,
        function.has(ScalarFunction.Trait.MAY_RETURN_NULL)
            || Lists.anyMatch(arguments, Expression::nullable),
        arguments,
        function.traitBits() | (ConstantFolder.isFoldable(function, arguments) ? FOLDABLE : 0));
    this.function = function;
  }

  public ScalarFunction function() {
    return function;
  }

  @Override
  boolean isLike(Expression other) {
    return other instanceof FunctionCall call
        && function.equals(call.function)
        && type().equals(other.type());
  }

  @Override
  int ownHash() {
    return function.id().hashCode();
  }

  @Override
  public Expression withArguments(List<Expression> newArguments) {
    return new FunctionCall(function, newArguments, type());
  }

  @Override
  public String toString() {
    String name = function.name();
    return format(
        name, arguments(), arguments().size() == 2 && !Character.isLetter(name.charAt(0)));
  }

  static String format(String name, List<Expression> arguments, boolean infix) {
    String list =
        arguments.stream()
            .map(Expression::toString)
            .collect(Collectors.joining(infix ? " " + name + " " : ", "));
    return (infix ? "(" : name + "(") + list + ")";
  }
}
