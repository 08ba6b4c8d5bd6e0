package dev.quarry.embedded.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.embedded.client.SqlErrors;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;

/** A copy of a value that a program may change. The JDK's {@code SerialClob} cannot grow. */
final class MemoryClob implements NClob {
  private final StringBuilder text;

  MemoryClob(String value) {
    text = new StringBuilder(value);
  }

  private int offset(long position) throws SQLException {
    return MemoryBlob.offset(position, length());
  }

  @Override
  public long length() {
    return text.length();
  }

  @Override
  public String getSubString(long position, int length) throws SQLException {
    return text.substring(offset(position), offset(Math.min(position + length, length() + 1)));
  }

  @Override
  public Reader getCharacterStream() {
    return new StringReader(text.toString());
  }

  @Override
  public Reader getCharacterStream(long position, long length) throws SQLException {
    return new StringReader(getSubString(position, (int) Math.min(length, length())));
  }

  @Override
  public InputStream getAsciiStream() {
    return new ByteArrayInputStream(text.toString().getBytes(UTF_8));
  }

  @Override
  public long position(String pattern, long start) throws SQLException {
    int found = text.indexOf(pattern, offset(start));
    return found < 0 ? -1 : found + 1L;
  }

  @Override
  public long position(Clob pattern, long start) throws SQLException {
    return position(pattern.getSubString(1, (int) pattern.length()), start);
  }

  @Override
  public int setString(long position, String value) throws SQLException {
    text.replace(offset(position), offset(position) + value.length(), value);
    return value.length();
  }

  @Override
  public int setString(long position, String value, int start, int length) throws SQLException {
    return setString(position, value.substring(start, start + length));
  }

  @Override
  public OutputStream setAsciiStream(long position) throws SQLException {
    throw SqlErrors.unsupported("writing a CLOB as bytes");
  }

  @Override
  public Writer setCharacterStream(long position) throws SQLException {
    int first = offset(position);
    return new Writer() {
      private int at = first;

      @Override
      public void write(char[] value, int start, int length) {
        text.replace(at, at + length, new String(value, start, length));
        at += length;
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    };
  }

  @Override
  public void truncate(long length) throws SQLException {
    text.setLength(offset(length + 1));
  }

  @Override
  public void free() {
    text.setLength(0);
  }
}
