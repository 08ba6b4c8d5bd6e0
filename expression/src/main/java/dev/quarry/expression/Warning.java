package dev.quarry.expression;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.Signal;
import dev.quarry.types.error.SqlException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A condition that a statement reported without failing. */
public record Warning(Level level, ErrorCode code, String message, @Nullable Signal signal) {
  public Warning(Level level, ErrorCode code, String message) {
    this(level, code, message, null);
  }

  public static Warning of(Level level, SqlException error) {
    return new Warning(level, error.code(), String.valueOf(error.getMessage()), error.signal());
  }

  /** The same condition, raised anew. */
  public Warning copy() {
    return new Warning(level, code, message, signal);
  }

  public int number() {
    return signal == null ? code.number() : signal.number();
  }

  public String sqlState() {
    return signal == null ? code.sqlState() : signal.sqlState();
  }

  /** As SHOW WARNINGS names them. */
  public enum Level {
    NOTE,
    WARNING,
    ERROR;

    public String label() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
  }
}
