package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.embedded.client.SqlText;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;

/** A CALL with its IN parameters set by number. What the engine answers is passed on as it is. */
final class JdbcCallableStatement extends JdbcPreparedStatement implements CallableStatement {
  JdbcCallableStatement(JdbcConnection connection, SqlText text, int resultSetType) {
    super(connection, text, resultSetType, false);
  }

  /** The values of the OUT parameters, as a row with a column for each parameter. */
  private static ResultSet outputs() throws SQLException {
    throw noOutputs();
  }

  private static SQLException noOutputs() {
    return SqlErrors.unsupported("OUT parameters");
  }

  private static SQLException noNames() {
    return SqlErrors.unsupported("parameters by name");
  }

  @Override
  public void registerOutParameter(int index, int sqlType) throws SQLException {
    throw noOutputs();
  }

  @Override
  public void registerOutParameter(int index, int sqlType, int scale) throws SQLException {
    throw noOutputs();
  }

  @Override
  public boolean wasNull() throws SQLException {
    return outputs().wasNull();
  }

  @Override
  public String getString(int index) throws SQLException {
    return outputs().getString(index);
  }

  @Override
  public boolean getBoolean(int index) throws SQLException {
    return outputs().getBoolean(index);
  }

  @Override
  public byte getByte(int index) throws SQLException {
    return outputs().getByte(index);
  }

  @Override
  public short getShort(int index) throws SQLException {
    return outputs().getShort(index);
  }

  @Override
  public int getInt(int index) throws SQLException {
    return outputs().getInt(index);
  }

  @Override
  public long getLong(int index) throws SQLException {
    return outputs().getLong(index);
  }

  @Override
  public float getFloat(int index) throws SQLException {
    return outputs().getFloat(index);
  }

  @Override
  public double getDouble(int index) throws SQLException {
    return outputs().getDouble(index);
  }

  @Deprecated
  @Override
  public BigDecimal getBigDecimal(int index, int scale) throws SQLException {
    return outputs().getBigDecimal(index, scale);
  }

  @Override
  public byte[] getBytes(int index) throws SQLException {
    return outputs().getBytes(index);
  }

  @Override
  public Date getDate(int index) throws SQLException {
    return outputs().getDate(index);
  }

  @Override
  public Time getTime(int index) throws SQLException {
    return outputs().getTime(index);
  }

  @Override
  public Timestamp getTimestamp(int index) throws SQLException {
    return outputs().getTimestamp(index);
  }

  @Override
  public Object getObject(int index) throws SQLException {
    return outputs().getObject(index);
  }

  @Override
  public BigDecimal getBigDecimal(int index) throws SQLException {
    return outputs().getBigDecimal(index);
  }

  @Override
  public Object getObject(int index, Map<String, Class<?>> types) throws SQLException {
    return outputs().getObject(index, types);
  }

  @Override
  public Ref getRef(int index) throws SQLException {
    return outputs().getRef(index);
  }

  @Override
  public Blob getBlob(int index) throws SQLException {
    return outputs().getBlob(index);
  }

  @Override
  public Clob getClob(int index) throws SQLException {
    return outputs().getClob(index);
  }

  @Override
  public Array getArray(int index) throws SQLException {
    return outputs().getArray(index);
  }

  @Override
  public Date getDate(int index, Calendar calendar) throws SQLException {
    return outputs().getDate(index, calendar);
  }

  @Override
  public Time getTime(int index, Calendar calendar) throws SQLException {
    return outputs().getTime(index, calendar);
  }

  @Override
  public Timestamp getTimestamp(int index, Calendar calendar) throws SQLException {
    return outputs().getTimestamp(index, calendar);
  }

  @Override
  public void registerOutParameter(int index, int sqlType, String typeName) throws SQLException {
    throw noOutputs();
  }

  @Override
  public void registerOutParameter(String name, int sqlType) throws SQLException {
    throw noOutputs();
  }

  @Override
  public void registerOutParameter(String name, int sqlType, int scale) throws SQLException {
    throw noOutputs();
  }

  @Override
  public void registerOutParameter(String name, int sqlType, String typeName) throws SQLException {
    throw noOutputs();
  }

  @Override
  public URL getURL(int index) throws SQLException {
    return outputs().getURL(index);
  }

  @Override
  public void setURL(String name, URL value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setNull(String name, int sqlType) throws SQLException {
    throw noNames();
  }

  @Override
  public void setBoolean(String name, boolean value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setByte(String name, byte value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setShort(String name, short value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setInt(String name, int value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setLong(String name, long value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setFloat(String name, float value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setDouble(String name, double value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setBigDecimal(String name, BigDecimal value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setString(String name, String value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setBytes(String name, byte[] value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setDate(String name, Date value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setTime(String name, Time value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setTimestamp(String name, Timestamp value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setAsciiStream(String name, InputStream value, int length) throws SQLException {
    throw noNames();
  }

  @Override
  public void setBinaryStream(String name, InputStream value, int length) throws SQLException {
    throw noNames();
  }

  @Override
  public void setObject(String name, Object value, int sqlType, int scale) throws SQLException {
    throw noNames();
  }

  @Override
  public void setObject(String name, Object value, int sqlType) throws SQLException {
    throw noNames();
  }

  @Override
  public void setObject(String name, Object value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setCharacterStream(String name, Reader value, int length) throws SQLException {
    throw noNames();
  }

  @Override
  public void setDate(String name, Date value, Calendar calendar) throws SQLException {
    throw noNames();
  }

  @Override
  public void setTime(String name, Time value, Calendar calendar) throws SQLException {
    throw noNames();
  }

  @Override
  public void setTimestamp(String name, Timestamp value, Calendar calendar) throws SQLException {
    throw noNames();
  }

  @Override
  public void setNull(String name, int sqlType, String typeName) throws SQLException {
    throw noNames();
  }

  @Override
  public String getString(String name) throws SQLException {
    return outputs().getString(name);
  }

  @Override
  public boolean getBoolean(String name) throws SQLException {
    return outputs().getBoolean(name);
  }

  @Override
  public byte getByte(String name) throws SQLException {
    return outputs().getByte(name);
  }

  @Override
  public short getShort(String name) throws SQLException {
    return outputs().getShort(name);
  }

  @Override
  public int getInt(String name) throws SQLException {
    return outputs().getInt(name);
  }

  @Override
  public long getLong(String name) throws SQLException {
    return outputs().getLong(name);
  }

  @Override
  public float getFloat(String name) throws SQLException {
    return outputs().getFloat(name);
  }

  @Override
  public double getDouble(String name) throws SQLException {
    return outputs().getDouble(name);
  }

  @Override
  public byte[] getBytes(String name) throws SQLException {
    return outputs().getBytes(name);
  }

  @Override
  public Date getDate(String name) throws SQLException {
    return outputs().getDate(name);
  }

  @Override
  public Time getTime(String name) throws SQLException {
    return outputs().getTime(name);
  }

  @Override
  public Timestamp getTimestamp(String name) throws SQLException {
    return outputs().getTimestamp(name);
  }

  @Override
  public Object getObject(String name) throws SQLException {
    return outputs().getObject(name);
  }

  @Override
  public BigDecimal getBigDecimal(String name) throws SQLException {
    return outputs().getBigDecimal(name);
  }

  @Override
  public Object getObject(String name, Map<String, Class<?>> types) throws SQLException {
    return outputs().getObject(name, types);
  }

  @Override
  public Ref getRef(String name) throws SQLException {
    return outputs().getRef(name);
  }

  @Override
  public Blob getBlob(String name) throws SQLException {
    return outputs().getBlob(name);
  }

  @Override
  public Clob getClob(String name) throws SQLException {
    return outputs().getClob(name);
  }

  @Override
  public Array getArray(String name) throws SQLException {
    return outputs().getArray(name);
  }

  @Override
  public Date getDate(String name, Calendar calendar) throws SQLException {
    return outputs().getDate(name, calendar);
  }

  @Override
  public Time getTime(String name, Calendar calendar) throws SQLException {
    return outputs().getTime(name, calendar);
  }

  @Override
  public Timestamp getTimestamp(String name, Calendar calendar) throws SQLException {
    return outputs().getTimestamp(name, calendar);
  }

  @Override
  public URL getURL(String name) throws SQLException {
    return outputs().getURL(name);
  }

  @Override
  public RowId getRowId(int index) throws SQLException {
    return outputs().getRowId(index);
  }

  @Override
  public RowId getRowId(String name) throws SQLException {
    return outputs().getRowId(name);
  }

  @Override
  public void setRowId(String name, RowId value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setNString(String name, String value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setNCharacterStream(String name, Reader value, long length) throws SQLException {
    throw noNames();
  }

  @Override
  public void setNClob(String name, NClob value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setClob(String name, Reader value, long length) throws SQLException {
    throw noNames();
  }

  @Override
  public void setBlob(String name, InputStream value, long length) throws SQLException {
    throw noNames();
  }

  @Override
  public void setNClob(String name, Reader value, long length) throws SQLException {
    throw noNames();
  }

  @Override
  public NClob getNClob(int index) throws SQLException {
    return outputs().getNClob(index);
  }

  @Override
  public NClob getNClob(String name) throws SQLException {
    return outputs().getNClob(name);
  }

  @Override
  public void setSQLXML(String name, SQLXML value) throws SQLException {
    throw noNames();
  }

  @Override
  public SQLXML getSQLXML(int index) throws SQLException {
    return outputs().getSQLXML(index);
  }

  @Override
  public SQLXML getSQLXML(String name) throws SQLException {
    return outputs().getSQLXML(name);
  }

  @Override
  public String getNString(int index) throws SQLException {
    return outputs().getNString(index);
  }

  @Override
  public String getNString(String name) throws SQLException {
    return outputs().getNString(name);
  }

  @Override
  public Reader getNCharacterStream(int index) throws SQLException {
    return outputs().getNCharacterStream(index);
  }

  @Override
  public Reader getNCharacterStream(String name) throws SQLException {
    return outputs().getNCharacterStream(name);
  }

  @Override
  public Reader getCharacterStream(int index) throws SQLException {
    return outputs().getCharacterStream(index);
  }

  @Override
  public Reader getCharacterStream(String name) throws SQLException {
    return outputs().getCharacterStream(name);
  }

  @Override
  public void setBlob(String name, Blob value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setClob(String name, Clob value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setAsciiStream(String name, InputStream value, long length) throws SQLException {
    throw noNames();
  }

  @Override
  public void setBinaryStream(String name, InputStream value, long length) throws SQLException {
    throw noNames();
  }

  @Override
  public void setCharacterStream(String name, Reader value, long length) throws SQLException {
    throw noNames();
  }

  @Override
  public void setAsciiStream(String name, InputStream value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setBinaryStream(String name, InputStream value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setCharacterStream(String name, Reader value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setNCharacterStream(String name, Reader value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setClob(String name, Reader value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setBlob(String name, InputStream value) throws SQLException {
    throw noNames();
  }

  @Override
  public void setNClob(String name, Reader value) throws SQLException {
    throw noNames();
  }

  @Override
  public <T> T getObject(int index, Class<T> type) throws SQLException {
    return outputs().getObject(index, type);
  }

  @Override
  public <T> T getObject(String name, Class<T> type) throws SQLException {
    return outputs().getObject(name, type);
  }
}
