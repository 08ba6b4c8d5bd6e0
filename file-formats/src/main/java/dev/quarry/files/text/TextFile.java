package dev.quarry.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.CharSource;
import dev.quarry.files.FileRequest;
import dev.quarry.files.Gzip;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A file's text as UTF-8, whatever its compression and its encoding. */
record TextFile(Path path, FileRequest request) {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  /** The text, without a byte-order mark. The stream supports marks. */
  InputStream open() throws IOException {
    Charset encoding = encoding();
    InputStream text =
        new BufferedInputStream(encoding.equals(UTF_8) ? Gzip.open(path) : recoded(encoding));
    try {
      text.mark(BYTE_ORDER_MARK.length);
      if (!Arrays.equals(text.readNBytes(BYTE_ORDER_MARK.length), BYTE_ORDER_MARK)) {
        text.reset();
      }
      return text;
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  private InputStream recoded(Charset encoding) throws IOException {
    return new CharSource() {
      @Override
      public Reader openStream() throws IOException {
        return new InputStreamReader(Gzip.open(path), encoding.newDecoder());
      }
    }.asByteSource(UTF_8).openStream();
  }

  private Charset encoding() {
    String name = requireNonNullElse(request.options().characterSet(), "utf8");
    try {
      return Charset.forName(
          switch (name) {
            case "utf8mb3", "utf8mb4" -> "utf8";
            case "latin1" -> "cp1252";
            default -> name;
          });
    } catch (IllegalArgumentException e) {
      throw new SqlException(ErrorCode.UNKNOWN_CHARACTER_SET, name);
    }
  }

  /**
   * Reads past the end of a line, and returns how many bytes that took: none at the end of the
   * text.
   */
  static long skipLine(InputStream text) throws IOException {
    long bytes = 0;
    for (int unit = text.read(); unit >= 0; unit = text.read()) {
      bytes++;
      if (unit == '\r') {
        text.mark(1);
        if (text.read() == '\n') {
          return bytes + 1;
        }
        text.reset();
      }
      if (Block.endsLine((byte) unit)) {
        break;
      }
    }
    return bytes;
  }

  /**
   * The error for a fault in the block at that offset. Lines are counted only now, by reading
   * again.
   */
  SqlException error(BadRow fault, long offset, List<String> names) {
    long line = fault.line;
    try (InputStream text = open()) {
      for (long read = 0, step = 1; read < offset && step > 0; read += step, line++) {
        step = skipLine(text);
      }
    } catch (IOException e) {
      return error(e);
    }
    String column =
        fault.column < 0
            ? ""
            : ", column "
                + (fault.column + 1)
                + (fault.column < names.size() ? " (" + names.get(fault.column) + ")" : "");
    return request.fault(fault.code, "line " + line + column, String.valueOf(fault.getMessage()));
  }

  SqlException error(IOException cause) {
    return cause instanceof CharacterCodingException
        ? request.unreadable("it is not in the CHARACTER SET " + request.options().characterSet())
        : request.unreadable(cause);
  }
}
