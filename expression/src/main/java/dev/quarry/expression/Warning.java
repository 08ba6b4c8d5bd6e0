package dev.quarry.expression;

import dev.quarry.types.error.ErrorCode;
import java.util.Locale;

/** A condition that a statement reported without failing. */
public record Warning(Level level, ErrorCode code, String message) {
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
