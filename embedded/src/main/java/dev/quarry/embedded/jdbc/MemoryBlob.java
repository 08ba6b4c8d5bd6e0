package dev.quarry.embedded.jdbc;

import com.google.common.primitives.Bytes;
import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.types.text.ByteBuilder;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Arrays;

/** A copy of a value that a program may change. The JDK's {@code SerialBlob} cannot grow. */
final class MemoryBlob implements Blob {
  private final ByteBuilder bytes = new ByteBuilder();

  MemoryBlob(byte[] value) {
    bytes.append(value);
  }

  /** The offset of a position that counts from 1, and may be just past the end. */
  static int offset(long position, long length) throws SQLException {
    if (position < 1 || position > length + 1) {
      throw SqlErrors.misuse("Position " + position + " lies outside a value of length " + length);
    }
    return (int) position - 1;
  }

  @Override
  public long length() {
    return bytes.length();
  }

  @Override
  public byte[] getBytes(long position, int length) throws SQLException {
    int start = offset(position, length());
    return Arrays.copyOfRange(
        bytes.data(), start, offset(Math.min(position + length, length() + 1), length()));
  }

  @Override
  public InputStream getBinaryStream() {
    return new ByteArrayInputStream(bytes.data(), 0, bytes.length());
  }

  @Override
  public InputStream getBinaryStream(long position, long length) throws SQLException {
    return new ByteArrayInputStream(getBytes(position, (int) Math.min(length, length())));
  }

  @Override
  public long position(byte[] pattern, long start) throws SQLException {
    int found = Bytes.indexOf(getBytes(start, bytes.length()), pattern);
    return found < 0 ? -1 : start + found;
  }

  @Override
  public long position(Blob pattern, long start) throws SQLException {
    return position(pattern.getBytes(1, (int) pattern.length()), start);
  }

  @Override
  public int setBytes(long position, byte[] value) throws SQLException {
    return setBytes(position, value, 0, value.length);
  }

  @Override
  public int setBytes(long position, byte[] value, int start, int length) throws SQLException {
    overwrite(offset(position, length()), value, start, length);
    return length;
  }

  private void overwrite(int at, byte[] value, int start, int length) {
    int end = Math.max(bytes.length(), at + length);
    bytes.setLength(at);
    bytes.append(value, start, start + length).setLength(end);
  }

  @Override
  public OutputStream setBinaryStream(long position) throws SQLException {
    int first = offset(position, length());
    return new OutputStream() {
      private int at = first;

      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] value, int start, int length) {
        overwrite(at, value, start, length);
        at += length;
      }
    };
  }

  @Override
  public void truncate(long length) throws SQLException {
    bytes.setLength(offset(length + 1, length()));
  }

  @Override
  public void free() {
    bytes.clear();
  }
}
