package dev.quarry.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.text.ByteBuilder;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One use of a function on one thread: its types, its scratch space and its statement. */
public final class Call {
  private final FunctionCall expression;
  private final EvaluationContext context;
  private final SqlType[] argumentTypes;
  private @Nullable ByteBuilder buffer;
  private @Nullable Object state;
  private boolean returnedNull;

  public Call(FunctionCall expression, EvaluationContext context) {
    this.expression = expression;
    this.context = context;
    argumentTypes = new SqlType[expression.arguments().size()];
    Arrays.setAll(argumentTypes, i -> expression.arguments().get(i).type());
  }

  public FunctionCall expression() {
    return expression;
  }

  public EvaluationContext context() {
    return context;
  }

  public SqlType resultType() {
    return expression.type();
  }

  public SqlType argumentType(int index) {
    return argumentTypes[index];
  }

  /** The text of a constant argument that configures the function, such as a unit. */
  public String setting(int index) {
    Constant constant = (Constant) expression.arguments().get(index);
    return new String((byte[]) requireNonNull(constant.value()), UTF_8);
  }

  /** The call as text, for error messages. */
  public String text() {
    return expression.toString();
  }

  /** An empty buffer to build a string result in. */
  public ByteBuilder buffer() {
    if (buffer == null) {
      buffer = new ByteBuilder();
    }
    return buffer.clear();
  }

  /** What the function keeps between rows and executions, such as a compiled pattern. */
  public @Nullable Object state() {
    return state;
  }

  /** The state, which is made on first use. */
  public <T> T state(Class<T> type, Supplier<T> initial) {
    if (state == null) {
      state = initial.get();
    }
    return type.cast(state);
  }

  public void setState(Object newState) {
    state = newState;
  }

  public void warn(ErrorCode code, Object... arguments) {
    context.warn(code, arguments);
  }

  public void warnOfDivisionByZero() {
    if (context.has(SqlMode.ERROR_FOR_DIVISION_BY_ZERO)) {
      warn(ErrorCode.DIVISION_BY_ZERO);
    }
  }

  /** Return this to make the row NULL. */
  public long nullLong() {
    returnedNull = true;
    return 0;
  }

  /** Return this to make the row NULL. */
  public double nullDouble() {
    returnedNull = true;
    return 0;
  }

  /** Whether the last row was made NULL. Asking forgets it. */
  public boolean takeNull() {
    boolean wasNull = returnedNull;
    returnedNull = false;
    return wasNull;
  }
}
