package dev.quarry.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Reads files that may be gzipped, whatever they are called. */
public final class Gzip {
  private static final int BUFFER_BYTES = 64 << 10;

  private Gzip() {}

  public static boolean isCompressed(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return (in.read() | in.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
    }
  }

  public static InputStream open(Path file) throws IOException {
    boolean compressed = isCompressed(file);
    InputStream in = Files.newInputStream(file);
    try {
      return compressed
          ? new GZIPInputStream(new BufferedInputStream(in, BUFFER_BYTES), BUFFER_BYTES)
          : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
