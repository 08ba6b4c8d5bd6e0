package dev.quarry.types.error;

import org.jspecify.annotations.Nullable;

/** An error that a client is told about. */
public final class SqlException extends RuntimeException {
  private final ErrorCode code;
  private final transient Object[] arguments;
  private final transient @Nullable Signal signal;

  /** The arguments fill in the code's message. */
  public SqlException(ErrorCode code, Object... arguments) {
    super(code.format(arguments));
    this.code = code;
    this.arguments = arguments;
    signal = null;
  }

  /** An error that a program raises. */
  public SqlException(Signal signal, String message) {
    super(message);
    code = ErrorCode.SIGNALLED_EXCEPTION;
    arguments = new Object[0];
    this.signal = signal;
  }

  private SqlException(String message, ErrorCode code) {
    super(message);
    this.code = code;
    arguments = new Object[0];
    signal = null;
  }

  /** An error of MySQL's kind, for which MySQL's message would say too little. */
  public static SqlException withMessage(ErrorCode code, String message) {
    return new SqlException(message, code);
  }

  /** Refuses something that MySQL accepts. */
  public static SqlException notSupported(String feature) {
    return new SqlException(ErrorCode.NOT_SUPPORTED_YET, feature);
  }

  /** What a client is told of a bug. The caller logs the cause, whose text stays in the server. */
  public static SqlException internal() {
    return new SqlException(
        ErrorCode.UNKNOWN_ERROR, "Internal error; the server's log has the details");
  }

  public ErrorCode code() {
    return code;
  }

  public @Nullable Signal signal() {
    return signal;
  }

  public int number() {
    return signal == null ? code.number() : signal.number();
  }

  public String sqlState() {
    return signal == null ? code.sqlState() : signal.sqlState();
  }

  /** One of the values that filled in the message. */
  public Object argument(int position) {
    return arguments[position];
  }
}
