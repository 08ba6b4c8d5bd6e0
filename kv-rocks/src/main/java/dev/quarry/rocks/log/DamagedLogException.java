package dev.quarry.rocks.log;

import java.io.IOException;
import java.nio.file.Path;

/** A log file holds what no crash can have left. The message is the file's name. */
public final class DamagedLogException extends IOException {
  private static final long serialVersionUID = 1;

  DamagedLogException(Path file) {
    super(String.valueOf(file.getFileName()));
  }
}
