package dev.quarry.expression.function;

import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.Set;

/** A function that was generated from a {@link Scalar} method, with the types that it declared. */
public abstract class Overload extends ScalarFunction {
  private final Argument[] declared;
  private final boolean variadic;
  private final Returns returns;

  protected Overload(
      String id,
      String name,
      Set<Trait> traits,
      List<Argument> declared,
      boolean variadic,
      Returns returns) {
    super(id, name, traits);
    this.declared = declared.toArray(Argument[]::new);
    this.variadic = variadic;
    this.returns = returns;
  }

  public final boolean takes(int argumentCount) {
    return variadic ? argumentCount >= declared.length : argumentCount == declared.length;
  }

  public final Argument argument(int index) {
    return declared[Math.min(index, declared.length - 1)];
  }

  public final boolean declares(Argument kind) {
    for (Argument argument : declared) {
      if (argument == kind) {
        return true;
      }
    }
    return false;
  }

  public final Returns returns() {
    return returns;
  }

  /** A call on arguments that need no more conversion. */
  public final FunctionCall call(SqlType resultType, Expression... arguments) {
    return new FunctionCall(this, List.of(arguments), resultType);
  }

  /** Makes the result NULL wherever an argument is, and says whether that may be anywhere. */
  protected static boolean inheritNulls(Vector[] arguments, Vector result) {
    for (Vector argument : arguments) {
      result.addNullsOf(argument);
    }
    return result.mayHaveNulls();
  }

  protected static boolean mayHaveNulls(Vector[] arguments) {
    for (Vector argument : arguments) {
      if (argument.mayHaveNulls()) {
        return true;
      }
    }
    return false;
  }

  protected static boolean hasNull(Vector[] arguments, int row) {
    for (Vector argument : arguments) {
      if (argument.isNull(row)) {
        return true;
      }
    }
    return false;
  }

  protected static boolean mayHaveWide(Vector[] arguments) {
    for (Vector argument : arguments) {
      if (argument instanceof DecimalVector decimals && decimals.mayHaveWide()) {
        return true;
      }
    }
    return false;
  }
}
