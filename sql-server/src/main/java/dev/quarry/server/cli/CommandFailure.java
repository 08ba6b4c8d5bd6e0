package dev.quarry.server.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Why a command cannot do its work, in one line for the user. */
final class CommandFailure extends RuntimeException {
  CommandFailure(String message) {
    super(message);
  }

  CommandFailure(String attempt, IOException cause) {
    super(attempt + ": " + reason(cause), cause);
  }

  private static @Nullable String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file";
    }
    return cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
  }
}
