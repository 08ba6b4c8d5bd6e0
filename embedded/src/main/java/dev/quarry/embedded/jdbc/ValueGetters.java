package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.Cell;
import dev.quarry.embedded.client.SqlErrors;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reduces the many ways to read a value to one. */
@SuppressWarnings("JavaUtilDate") // these are JDBC's classes
abstract class ValueGetters extends LabelledResultSet {
  /** A value of the current row, or null for NULL. */
  abstract @Nullable Cell cell(int column) throws SQLException;

  @Override
  public boolean getBoolean(int column) throws SQLException {
    Cell cell = cell(column);
    return cell != null && cell.toBoolean();
  }

  @Override
  public byte getByte(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? 0 : cell.toByte();
  }

  @Override
  public short getShort(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? 0 : cell.toShort();
  }

  @Override
  public int getInt(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? 0 : cell.toInt();
  }

  @Override
  public long getLong(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? 0 : cell.toLong();
  }

  @Override
  public float getFloat(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? 0 : cell.toFloat();
  }

  @Override
  public double getDouble(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? 0 : cell.toDouble();
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : cell.toDecimal();
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : cell.toText();
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : cell.toBytes();
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : cell.toObject();
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : cell.to(Date.class);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : cell.to(Time.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : cell.toTimestamp();
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : new ByteArrayInputStream(cell.toBytes());
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : new StringReader(cell.toText());
  }

  @Override
  public @Nullable Blob getBlob(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : new MemoryBlob(cell.toBytes());
  }

  @Override
  public @Nullable NClob getNClob(int column) throws SQLException {
    Cell cell = cell(column);
    return cell == null ? null : new MemoryClob(cell.toText());
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    return getBinaryStream(column);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public @Nullable Clob getClob(int column) throws SQLException {
    return getNClob(column);
  }

  @Override
  public Array getArray(int column) throws SQLException {
    throw SqlErrors.unsupported("ARRAY");
  }

  @Override
  public Ref getRef(int column) throws SQLException {
    throw SqlErrors.unsupported("REF");
  }

  @Override
  public RowId getRowId(int column) throws SQLException {
    throw SqlErrors.unsupported("ROWID");
  }

  @Override
  public SQLXML getSQLXML(int column) throws SQLException {
    throw SqlErrors.unsupported("SQLXML");
  }

  @Deprecated
  @Override
  public InputStream getUnicodeStream(int column) throws SQLException {
    throw SqlErrors.unsupported("getUnicodeStream");
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  public @Nullable URL getURL(int column) throws SQLException {
    String text = getString(column);
    try {
      return text == null ? null : URI.create(text).toURL();
    } catch (IllegalArgumentException | MalformedURLException e) {
      throw SqlErrors.misuse("'" + text + "' is not a URL");
    }
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    Cell cell = cell(column);
    return cell == null || calendar == null
        ? getDate(column)
        : new Date(Calendars.instant(cell.toDate().atStartOfDay(), calendar).getTime());
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    Cell cell = cell(column);
    return cell == null || calendar == null
        ? getTime(column)
        : new Time(Calendars.instant(cell.toTime().atDate(LocalDate.EPOCH), calendar).getTime());
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    Cell cell = cell(column);
    return cell == null || calendar == null
        ? getTimestamp(column)
        : Calendars.instant(cell.toDateTime(), calendar);
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
    return getObject(column);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    if (type == Blob.class) {
      return type.cast(getBlob(column));
    } else if (type == Clob.class || type == NClob.class) {
      return type.cast(getNClob(column));
    }
    Cell cell = cell(column);
    return cell == null ? null : cell.to(type);
  }
}
