package dev.quarry.executor.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.planner.physical.LoadFile;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.BytesVector;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Splits a stream into lines and fields by the rules of LOAD DATA. */
final class FieldReader {
  private static final int BUFFER_SIZE = 256 << 10;

  /** Keeps a missing quote or a wrong terminator from pulling the whole file into memory. */
  private static final int MAX_FIELD_BYTES = 64 << 20;

  /** Stands for a quote or escape character that the format does not have. */
  private static final int NONE = 256;

  private static final byte[] NULL_WORD = "NULL".getBytes(UTF_8);

  private static final byte[] UTF8_MARK = "\uFEFF".getBytes(UTF_8);
  private static final byte[] UTF16_BIG_ENDIAN_MARK = {(byte) 0xFE, (byte) 0xFF};
  private static final byte[] UTF16_LITTLE_ENDIAN_MARK = {(byte) 0xFF, (byte) 0xFE};

  private final InputStream input;
  private final byte[] fieldEnd;
  private final byte[] lineEnd;
  private final byte[] lineStart;
  private final int quote;
  private final int escape;

  /** The bytes that may be more than data. */
  private final boolean[] special = new boolean[NONE + 1];

  private byte[] buffer = new byte[BUFFER_SIZE];
  private int position;
  private int limit;
  private boolean lineEnded;

  // The current field lies between these. Undoing escapes only shortens it, so that is done in
  // place.
  private int start;
  private int end;

  FieldReader(InputStream input, LoadFile format) {
    this.input = input;
    fieldEnd = format.fieldsTerminatedBy().getBytes(UTF_8);
    lineEnd =
        format.linesTerminatedBy().equals(format.fieldsTerminatedBy())
            ? new byte[0]
            : format.linesTerminatedBy().getBytes(UTF_8);
    lineStart = format.linesStartingBy().getBytes(UTF_8);
    quote = firstByte(format.enclosedBy().getBytes(UTF_8));
    escape = firstByte(format.escapedBy().getBytes(UTF_8));
    for (int first : new int[] {quote, escape, firstByte(fieldEnd), firstByte(lineEnd)}) {
      special[first] = true;
    }
  }

  private static int firstByte(byte[] text) {
    return text.length == 0 ? NONE : text[0] & 0xFF;
  }

  /** Spreadsheets start a file with this mark, which would spoil the first value. */
  void skipByteOrderMark() throws IOException {
    if (!has(1) || skip(UTF8_MARK)) {
      return;
    }
    if (skip(UTF16_BIG_ENDIAN_MARK) || skip(UTF16_LITTLE_ENDIAN_MARK)) {
      throw SqlException.notSupported("LOAD DATA from a file in UTF-16");
    }
  }

  void skipLines(long count) throws IOException {
    for (long line = 0; line < count && lineEnd.length > 0 && has(1); line++) {
      finishLine();
    }
  }

  /** Moves to the first field of the next line, and returns whether there is one. */
  boolean startLine() throws IOException {
    lineEnded = false;
    dropField();
    while (lineStart.length > 0 && has(1) && !skip(lineStart)) {
      position++;
      dropField();
    }
    return has(1);
  }

  /** Appends the line's next field, and returns false if it has no more. */
  boolean readField(BytesVector target) throws IOException {
    dropField();
    if (lineEnded || !has(1)) {
      return false;
    }
    boolean quoted = peek(0) == quote;
    if (quoted) {
      buffer[end++] = buffer[position++];
    }
    boolean escapedN = false;
    while (true) {
      takePlainBytes();
      if (!has(1)) {
        lineEnded = true;
        break;
      }
      int current = peek(0);
      if (current == escape && has(2) && (escape != quote || peek(1) == escape)) {
        escapedN |= peek(1) == 'N';
        buffer[end++] = unescape(buffer[position + 1]);
        position += 2;
      } else if (quoted && current == quote) {
        position++;
        if (has(1) && peek(0) == quote) {
          position++;
        } else if (!has(1) || skipTerminator()) {
          // Only now is it known that the opening quote was not data.
          start++;
          break;
        }
        buffer[end++] = (byte) quote;
      } else if (!quoted && skipTerminator()) {
        break;
      } else {
        buffer[end++] = buffer[position++];
      }
    }
    if ((escapedN && end - start == 1)
        || (!quoted
            && quote != NONE
            && Arrays.equals(buffer, start, end, NULL_WORD, 0, NULL_WORD.length))) {
      target.appendNull();
    } else {
      target.append(buffer, start, end);
    }
    return true;
  }

  /** Appends a field of a fixed number of bytes, which the end of the line may cut short. */
  boolean readField(BytesVector target, int width) throws IOException {
    dropField();
    while (end - start < width && !lineEnded) {
      if (!has(1) || skip(lineEnd)) {
        lineEnded = true;
      } else if (peek(0) == escape && has(2)) {
        buffer[end++] = unescape(buffer[position + 1]);
        position += 2;
      } else {
        buffer[end++] = buffer[position++];
      }
    }
    if (end == start && lineEnded) {
      return false;
    }
    target.append(buffer, start, end);
    return true;
  }

  /** Passes the rest of the line, and returns whether there was anything in it. */
  boolean finishLine() throws IOException {
    boolean skippedAny = false;
    dropField();
    while (!lineEnded && lineEnd.length > 0 && has(1) && !skip(lineEnd)) {
      int length = peek(0) == escape && has(2) ? 2 : 1;
      position += length;
      skippedAny = true;
      dropField();
    }
    lineEnded = false;
    return skippedAny;
  }

  private void dropField() {
    start = position;
    end = position;
  }

  private void takePlainBytes() {
    byte[] data = buffer;
    int at = position;
    while (at < limit && !special[data[at] & 0xFF]) {
      at++;
    }
    if (end != position) {
      System.arraycopy(data, position, data, end, at - position);
    }
    end += at - position;
    position = at;
  }

  private static byte unescape(byte escaped) {
    return switch (escaped) {
      case '0' -> 0;
      case 'b' -> '\b';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'Z' -> 0x1A;
      default -> escaped;
    };
  }

  private boolean skipTerminator() throws IOException {
    lineEnded = skip(lineEnd);
    return lineEnded || skip(fieldEnd);
  }

  private boolean skip(byte[] text) throws IOException {
    if (text.length == 0 || buffer[position] != text[0] || !has(text.length)) {
      return false;
    }
    for (int i = 1; i < text.length; i++) {
      if (buffer[position + i] != text[i]) {
        return false;
      }
    }
    position += text.length;
    return true;
  }

  private int peek(int offset) {
    return buffer[position + offset] & 0xFF;
  }

  /** Whether that many more bytes can be had. It may move the buffer's contents. */
  private boolean has(int count) throws IOException {
    return limit - position >= count || fill(count);
  }

  private boolean fill(int count) throws IOException {
    while (limit - position < count) {
      if (limit == buffer.length) {
        makeRoom();
      }
      int read = input.read(buffer, limit, buffer.length - limit);
      if (read < 0) {
        return false;
      }
      limit += read;
    }
    return true;
  }

  private void makeRoom() {
    if (limit - start >= MAX_FIELD_BYTES) {
      throw new SqlException(ErrorCode.UNKNOWN_ERROR, "A field of the file is longer than 64 MB");
    }
    byte[] target = start > 0 ? buffer : new byte[buffer.length * 2];
    System.arraycopy(buffer, start, target, 0, limit - start);
    buffer = target;
    position -= start;
    limit -= start;
    end -= start;
    start = 0;
  }
}
