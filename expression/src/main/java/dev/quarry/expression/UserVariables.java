package dev.quarry.expression;

import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.cast.StringCastsLoops;
import dev.quarry.expression.typing.Functions;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.Set;

/** Reads and assigns user variables while a statement runs, as {@code @n := @n + 1} does. */
public final class UserVariables {
  private static final Set<ScalarFunction.Trait> TRAITS =
      Set.of(
          ScalarFunction.Trait.VOLATILE,
          ScalarFunction.Trait.MAY_RETURN_NULL,
          ScalarFunction.Trait.MAY_FAIL,
          ScalarFunction.Trait.SETS_COLLATION,
          ScalarFunction.Trait.ROW_BY_ROW);

  private static final long MAX_CHARACTERS = (1 << 24) - 1;

  private static final int MAX_NAME_LENGTH = 64;
  private static final Constant UNSET = new Constant(null, SqlType.varbinary(65_532));

  private UserVariables() {}

  /** The value as a variable holds it: a BIGINT, a DECIMAL, a DOUBLE or a string. */
  public static Expression stored(Expression value) {
    SqlType type = value.type();
    SqlType held =
        switch (type.representation()) {
          case DECIMAL -> SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, type.workingScale());
          case DOUBLE -> SqlType.DOUBLE;
          case BYTES ->
              Types.string(
                  type.length(),
                  type.kind() == TypeKind.JSON ? Collation.UTF8MB4_BIN : type.collation());
          case LONG ->
              type.kind().isEnumeration()
                  ? Types.string(type.length(), type.collation())
                  : type.kind().isTemporal()
                      ? Types.string(type.length(), Collation.LATIN1_SWEDISH_CI)
                      : type.kind() == TypeKind.NULL
                          ? type
                          : type.unsigned() ? SqlType.UNSIGNED_BIGINT : SqlType.BIGINT;
        };
    return Functions.retyped(Functions.cast(value, held), held);
  }

  /** A variable's string may be of any length, and holds on to its collation as a column does. */
  public static Expression asRead(Expression held) {
    SqlType type = held.type();
    if (type.kind() == TypeKind.NULL) {
      return StringCastsLoops.stored().call(UNSET.type(), UNSET);
    }
    return type.kind().isString()
        ? StringCastsLoops.stored().call(Types.string(MAX_CHARACTERS, type.collation()), held)
        : held;
  }

  /** The variable's value at the moment of evaluation, converted to a type. */
  public static Expression read(String name, SqlType type) {
    return asRead(new FunctionCall(new Read(name), List.of(), type));
  }

  public static Expression assign(String name, Expression value) {
    checkName(name);
    Expression held = stored(value);
    return new FunctionCall(new Assign(name), List.of(held), held.type());
  }

  /** Whether it reads a variable that has no value, and so no character set. */
  public static boolean isUnset(Expression value) {
    return value.arguments().equals(List.of(UNSET));
  }

  /** A decimal variable is shown with its value's digits, but computed with as the widest type. */
  public static Expression asOperand(Expression read) {
    SqlType widest = SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, SqlType.MAX_DECIMAL_SCALE);
    return read.type().kind() == TypeKind.DECIMAL ? Functions.retyped(read, widest) : read;
  }

  public static void checkName(String name) {
    if (name.isEmpty() || name.endsWith(" ") || name.length() > MAX_NAME_LENGTH) {
      throw new SqlException(ErrorCode.ILLEGAL_USER_VARIABLE, name);
    }
  }

  private static final class Read extends ScalarFunction {
    private final String variable;

    Read(String variable) {
      super("read @" + variable, "@" + variable, TRAITS);
      this.variable = variable;
    }

    @Override
    public void apply(Call call, Vector[] arguments, int rows, Vector result) {
      Constant held = call.context().userVariables().getOrDefault(variable, Constant.NULL);
      Expression converted = Functions.cast(held, call.resultType());
      result.repeat(
          Evaluator.of(converted, Scope.of(call.context())).evaluate(Evaluator.ONE_ROW), 0, rows);
    }
  }

  private static final class Assign extends ScalarFunction {
    private final String variable;

    Assign(String variable) {
      super("assign @" + variable, "@" + variable + ":=", TRAITS);
      this.variable = variable;
    }

    @Override
    public void apply(Call call, Vector[] arguments, int rows, Vector result) {
      call.context()
          .setUserVariable(variable, new Constant(arguments[0].boxed(rows - 1), call.resultType()));
      result.clear();
      result.appendAll(arguments[0]);
    }
  }
}
