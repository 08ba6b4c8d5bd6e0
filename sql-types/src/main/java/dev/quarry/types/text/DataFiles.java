package dev.quarry.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** Reads the tables that lie beside this package's classes. */
final class DataFiles {
  private DataFiles() {}

  static byte[] bytes(String name) {
    try {
      return Resources.toByteArray(Resources.getResource(DataFiles.class, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Stream<String> lines(String name) {
    return new String(bytes(name), UTF_8).lines();
  }
}
