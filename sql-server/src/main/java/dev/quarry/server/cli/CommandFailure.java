package dev.quarry.server.cli;

import dev.quarry.kv.FileErrors;
import java.io.IOException;

/** Why a command cannot do its work, in one line for the user. */
final class CommandFailure extends RuntimeException {
  CommandFailure(String message) {
    super(message);
  }

  CommandFailure(String attempt, IOException cause) {
    super(attempt + ": " + FileErrors.describe(cause), cause);
  }
}
