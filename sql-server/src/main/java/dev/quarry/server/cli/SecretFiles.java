package dev.quarry.server.cli;

import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes files that only their owner may read. */
final class SecretFiles {
  private SecretFiles() {}

  /** A crash leaves the old file or the new. */
  static void write(Path file, String text) throws IOException {
    // A temporary file is its owner's alone from the start.
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "draft", null);
    Files.writeString(draft, text, WRITE, SYNC);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
