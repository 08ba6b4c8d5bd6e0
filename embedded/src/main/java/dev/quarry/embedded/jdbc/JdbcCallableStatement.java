package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.Cancellation;
import dev.quarry.embedded.client.LocalResult;
import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.engine.Outputs;
import dev.quarry.types.Lists;
import dev.quarry.types.vector.ColumnChunk;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call of a procedure or a function, whose parameters go by number or by name. */
final class JdbcCallableStatement extends JdbcPreparedStatement implements CallableStatement {
  private final RoutineCall call;
  private final Set<Integer> registered = new HashSet<>();

  /** What the last call gave back, as a row, and JDBC's index for each of its columns. */
  private @Nullable ResultSet outputs;

  private List<Integer> outputIndexes = List.of();

  JdbcCallableStatement(JdbcConnection connection, RoutineCall call, int resultSetType) {
    super(connection, call.text, resultSetType, false);
    this.call = call;
  }

  @Override
  void set(int index, @Nullable Object value) throws SQLException {
    super.set(index - call.firstIndex() + 1, value);
  }

  @Override
  @Nullable Object unset(int position) throws SQLException {
    int index = position + call.firstIndex() - 1;
    return registered.contains(index) ? null : super.unset(index);
  }

  @Override
  LocalResult start(Command command, Cancellation owner) throws SQLException {
    outputs = null;
    LocalResult first = super.start(command, owner);
    Outputs returned = first.last().outputs();
    if (call.isFunction) {
      // Asking for a second row ends a streamed query.
      first.keepFirst(2);
      keep(first, List.of(1));
      return new LocalResult(List.of(), new ColumnChunk(0));
    } else if (returned != null) {
      keep(
          new LocalResult(returned.columns(), returned.row()),
          Lists.map(returned.markers(), marker -> marker + 1));
    }
    return first;
  }

  private void keep(LocalResult row, List<Integer> indexes) throws SQLException {
    outputs = new JdbcResultSet(this, row, ResultSet.TYPE_SCROLL_INSENSITIVE);
    outputs.next();
    outputIndexes = indexes;
  }

  private ResultSet outputs() throws SQLException {
    checkOpen();
    if (outputs == null) {
      throw SqlErrors.misuse("No output parameters returned by procedure.");
    }
    return outputs;
  }

  private int column(int index) throws SQLException {
    if (!outputIndexes.contains(index)) {
      throw SqlErrors.misuse("Parameter " + index + " is not an output parameter");
    }
    return outputIndexes.indexOf(index) + 1;
  }

  /** The type makes no difference: each getter converts the value that the routine gave. */
  private void register(int index) throws SQLException {
    checkOpen();
    if (index < 1 || index >= call.firstIndex() + call.text.markerCount()) {
      throw SqlErrors.misuse("Parameter index " + index + " is out of range");
    }
    registered.add(index);
  }

  @Override
  public void registerOutParameter(int index, int sqlType) throws SQLException {
    register(index);
  }

  @Override
  public void registerOutParameter(int index, int sqlType, int scale) throws SQLException {
    register(index);
  }

  @Override
  public boolean wasNull() throws SQLException {
    return outputs().wasNull();
  }

  @Override
  public String getString(int index) throws SQLException {
    return outputs().getString(column(index));
  }

  @Override
  public boolean getBoolean(int index) throws SQLException {
    return outputs().getBoolean(column(index));
  }

  @Override
  public byte getByte(int index) throws SQLException {
    return outputs().getByte(column(index));
  }

  @Override
  public short getShort(int index) throws SQLException {
    return outputs().getShort(column(index));
  }

  @Override
  public int getInt(int index) throws SQLException {
    return outputs().getInt(column(index));
  }

  @Override
  public long getLong(int index) throws SQLException {
    return outputs().getLong(column(index));
  }

  @Override
  public float getFloat(int index) throws SQLException {
    return outputs().getFloat(column(index));
  }

  @Override
  public double getDouble(int index) throws SQLException {
    return outputs().getDouble(column(index));
  }

  @Deprecated
  @Override
  public BigDecimal getBigDecimal(int index, int scale) throws SQLException {
    return outputs().getBigDecimal(column(index), scale);
  }

  @Override
  public byte[] getBytes(int index) throws SQLException {
    return outputs().getBytes(column(index));
  }

  @Override
  public Date getDate(int index) throws SQLException {
    return outputs().getDate(column(index));
  }

  @Override
  public Time getTime(int index) throws SQLException {
    return outputs().getTime(column(index));
  }

  @Override
  public Timestamp getTimestamp(int index) throws SQLException {
    return outputs().getTimestamp(column(index));
  }

  @Override
  public Object getObject(int index) throws SQLException {
    return outputs().getObject(column(index));
  }

  @Override
  public BigDecimal getBigDecimal(int index) throws SQLException {
    return outputs().getBigDecimal(column(index));
  }

  @Override
  public Object getObject(int index, Map<String, Class<?>> types) throws SQLException {
    return outputs().getObject(column(index), types);
  }

  @Override
  public Ref getRef(int index) throws SQLException {
    return outputs().getRef(column(index));
  }

  @Override
  public Blob getBlob(int index) throws SQLException {
    return outputs().getBlob(column(index));
  }

  @Override
  public Clob getClob(int index) throws SQLException {
    return outputs().getClob(column(index));
  }

  @Override
  public Array getArray(int index) throws SQLException {
    return outputs().getArray(column(index));
  }

  @Override
  public Date getDate(int index, Calendar calendar) throws SQLException {
    return outputs().getDate(column(index), calendar);
  }

  @Override
  public Time getTime(int index, Calendar calendar) throws SQLException {
    return outputs().getTime(column(index), calendar);
  }

  @Override
  public Timestamp getTimestamp(int index, Calendar calendar) throws SQLException {
    return outputs().getTimestamp(column(index), calendar);
  }

  @Override
  public void registerOutParameter(int index, int sqlType, String typeName) throws SQLException {
    register(index);
  }

  @Override
  public void registerOutParameter(String name, int sqlType) throws SQLException {
    register(call.indexOf(name));
  }

  @Override
  public void registerOutParameter(String name, int sqlType, int scale) throws SQLException {
    register(call.indexOf(name));
  }

  @Override
  public void registerOutParameter(String name, int sqlType, String typeName) throws SQLException {
    register(call.indexOf(name));
  }

  @Override
  public URL getURL(int index) throws SQLException {
    return outputs().getURL(column(index));
  }

  @Override
  public void setURL(String name, URL value) throws SQLException {
    setURL(call.indexOf(name), value);
  }

  @Override
  public void setNull(String name, int sqlType) throws SQLException {
    setNull(call.indexOf(name), sqlType);
  }

  @Override
  public void setBoolean(String name, boolean value) throws SQLException {
    setBoolean(call.indexOf(name), value);
  }

  @Override
  public void setByte(String name, byte value) throws SQLException {
    setByte(call.indexOf(name), value);
  }

  @Override
  public void setShort(String name, short value) throws SQLException {
    setShort(call.indexOf(name), value);
  }

  @Override
  public void setInt(String name, int value) throws SQLException {
    setInt(call.indexOf(name), value);
  }

  @Override
  public void setLong(String name, long value) throws SQLException {
    setLong(call.indexOf(name), value);
  }

  @Override
  public void setFloat(String name, float value) throws SQLException {
    setFloat(call.indexOf(name), value);
  }

  @Override
  public void setDouble(String name, double value) throws SQLException {
    setDouble(call.indexOf(name), value);
  }

  @Override
  public void setBigDecimal(String name, BigDecimal value) throws SQLException {
    setBigDecimal(call.indexOf(name), value);
  }

  @Override
  public void setString(String name, String value) throws SQLException {
    setString(call.indexOf(name), value);
  }

  @Override
  public void setBytes(String name, byte[] value) throws SQLException {
    setBytes(call.indexOf(name), value);
  }

  @Override
  public void setDate(String name, Date value) throws SQLException {
    setDate(call.indexOf(name), value);
  }

  @Override
  public void setTime(String name, Time value) throws SQLException {
    setTime(call.indexOf(name), value);
  }

  @Override
  public void setTimestamp(String name, Timestamp value) throws SQLException {
    setTimestamp(call.indexOf(name), value);
  }

  @Override
  public void setAsciiStream(String name, InputStream value, int length) throws SQLException {
    setAsciiStream(call.indexOf(name), value, length);
  }

  @Override
  public void setBinaryStream(String name, InputStream value, int length) throws SQLException {
    setBinaryStream(call.indexOf(name), value, length);
  }

  @Override
  public void setObject(String name, Object value, int sqlType, int scale) throws SQLException {
    setObject(call.indexOf(name), value, sqlType, scale);
  }

  @Override
  public void setObject(String name, Object value, int sqlType) throws SQLException {
    setObject(call.indexOf(name), value, sqlType);
  }

  @Override
  public void setObject(String name, Object value) throws SQLException {
    setObject(call.indexOf(name), value);
  }

  @Override
  public void setCharacterStream(String name, Reader value, int length) throws SQLException {
    setCharacterStream(call.indexOf(name), value, length);
  }

  @Override
  public void setDate(String name, Date value, Calendar calendar) throws SQLException {
    setDate(call.indexOf(name), value, calendar);
  }

  @Override
  public void setTime(String name, Time value, Calendar calendar) throws SQLException {
    setTime(call.indexOf(name), value, calendar);
  }

  @Override
  public void setTimestamp(String name, Timestamp value, Calendar calendar) throws SQLException {
    setTimestamp(call.indexOf(name), value, calendar);
  }

  @Override
  public void setNull(String name, int sqlType, String typeName) throws SQLException {
    setNull(call.indexOf(name), sqlType, typeName);
  }

  @Override
  public String getString(String name) throws SQLException {
    return outputs().getString(column(call.indexOf(name)));
  }

  @Override
  public boolean getBoolean(String name) throws SQLException {
    return outputs().getBoolean(column(call.indexOf(name)));
  }

  @Override
  public byte getByte(String name) throws SQLException {
    return outputs().getByte(column(call.indexOf(name)));
  }

  @Override
  public short getShort(String name) throws SQLException {
    return outputs().getShort(column(call.indexOf(name)));
  }

  @Override
  public int getInt(String name) throws SQLException {
    return outputs().getInt(column(call.indexOf(name)));
  }

  @Override
  public long getLong(String name) throws SQLException {
    return outputs().getLong(column(call.indexOf(name)));
  }

  @Override
  public float getFloat(String name) throws SQLException {
    return outputs().getFloat(column(call.indexOf(name)));
  }

  @Override
  public double getDouble(String name) throws SQLException {
    return outputs().getDouble(column(call.indexOf(name)));
  }

  @Override
  public byte[] getBytes(String name) throws SQLException {
    return outputs().getBytes(column(call.indexOf(name)));
  }

  @Override
  public Date getDate(String name) throws SQLException {
    return outputs().getDate(column(call.indexOf(name)));
  }

  @Override
  public Time getTime(String name) throws SQLException {
    return outputs().getTime(column(call.indexOf(name)));
  }

  @Override
  public Timestamp getTimestamp(String name) throws SQLException {
    return outputs().getTimestamp(column(call.indexOf(name)));
  }

  @Override
  public Object getObject(String name) throws SQLException {
    return outputs().getObject(column(call.indexOf(name)));
  }

  @Override
  public BigDecimal getBigDecimal(String name) throws SQLException {
    return outputs().getBigDecimal(column(call.indexOf(name)));
  }

  @Override
  public Object getObject(String name, Map<String, Class<?>> types) throws SQLException {
    return outputs().getObject(column(call.indexOf(name)), types);
  }

  @Override
  public Ref getRef(String name) throws SQLException {
    return outputs().getRef(column(call.indexOf(name)));
  }

  @Override
  public Blob getBlob(String name) throws SQLException {
    return outputs().getBlob(column(call.indexOf(name)));
  }

  @Override
  public Clob getClob(String name) throws SQLException {
    return outputs().getClob(column(call.indexOf(name)));
  }

  @Override
  public Array getArray(String name) throws SQLException {
    return outputs().getArray(column(call.indexOf(name)));
  }

  @Override
  public Date getDate(String name, Calendar calendar) throws SQLException {
    return outputs().getDate(column(call.indexOf(name)), calendar);
  }

  @Override
  public Time getTime(String name, Calendar calendar) throws SQLException {
    return outputs().getTime(column(call.indexOf(name)), calendar);
  }

  @Override
  public Timestamp getTimestamp(String name, Calendar calendar) throws SQLException {
    return outputs().getTimestamp(column(call.indexOf(name)), calendar);
  }

  @Override
  public URL getURL(String name) throws SQLException {
    return outputs().getURL(column(call.indexOf(name)));
  }

  @Override
  public RowId getRowId(int index) throws SQLException {
    return outputs().getRowId(column(index));
  }

  @Override
  public RowId getRowId(String name) throws SQLException {
    return outputs().getRowId(column(call.indexOf(name)));
  }

  @Override
  public void setRowId(String name, RowId value) throws SQLException {
    setRowId(call.indexOf(name), value);
  }

  @Override
  public void setNString(String name, String value) throws SQLException {
    setNString(call.indexOf(name), value);
  }

  @Override
  public void setNCharacterStream(String name, Reader value, long length) throws SQLException {
    setNCharacterStream(call.indexOf(name), value, length);
  }

  @Override
  public void setNClob(String name, NClob value) throws SQLException {
    setNClob(call.indexOf(name), value);
  }

  @Override
  public void setClob(String name, Reader value, long length) throws SQLException {
    setClob(call.indexOf(name), value, length);
  }

  @Override
  public void setBlob(String name, InputStream value, long length) throws SQLException {
    setBlob(call.indexOf(name), value, length);
  }

  @Override
  public void setNClob(String name, Reader value, long length) throws SQLException {
    setNClob(call.indexOf(name), value, length);
  }

  @Override
  public NClob getNClob(int index) throws SQLException {
    return outputs().getNClob(column(index));
  }

  @Override
  public NClob getNClob(String name) throws SQLException {
    return outputs().getNClob(column(call.indexOf(name)));
  }

  @Override
  public void setSQLXML(String name, SQLXML value) throws SQLException {
    setSQLXML(call.indexOf(name), value);
  }

  @Override
  public SQLXML getSQLXML(int index) throws SQLException {
    return outputs().getSQLXML(column(index));
  }

  @Override
  public SQLXML getSQLXML(String name) throws SQLException {
    return outputs().getSQLXML(column(call.indexOf(name)));
  }

  @Override
  public String getNString(int index) throws SQLException {
    return outputs().getNString(column(index));
  }

  @Override
  public String getNString(String name) throws SQLException {
    return outputs().getNString(column(call.indexOf(name)));
  }

  @Override
  public Reader getNCharacterStream(int index) throws SQLException {
    return outputs().getNCharacterStream(column(index));
  }

  @Override
  public Reader getNCharacterStream(String name) throws SQLException {
    return outputs().getNCharacterStream(column(call.indexOf(name)));
  }

  @Override
  public Reader getCharacterStream(int index) throws SQLException {
    return outputs().getCharacterStream(column(index));
  }

  @Override
  public Reader getCharacterStream(String name) throws SQLException {
    return outputs().getCharacterStream(column(call.indexOf(name)));
  }

  @Override
  public void setBlob(String name, Blob value) throws SQLException {
    setBlob(call.indexOf(name), value);
  }

  @Override
  public void setClob(String name, Clob value) throws SQLException {
    setClob(call.indexOf(name), value);
  }

  @Override
  public void setAsciiStream(String name, InputStream value, long length) throws SQLException {
    setAsciiStream(call.indexOf(name), value, length);
  }

  @Override
  public void setBinaryStream(String name, InputStream value, long length) throws SQLException {
    setBinaryStream(call.indexOf(name), value, length);
  }

  @Override
  public void setCharacterStream(String name, Reader value, long length) throws SQLException {
    setCharacterStream(call.indexOf(name), value, length);
  }

  @Override
  public void setAsciiStream(String name, InputStream value) throws SQLException {
    setAsciiStream(call.indexOf(name), value);
  }

  @Override
  public void setBinaryStream(String name, InputStream value) throws SQLException {
    setBinaryStream(call.indexOf(name), value);
  }

  @Override
  public void setCharacterStream(String name, Reader value) throws SQLException {
    setCharacterStream(call.indexOf(name), value);
  }

  @Override
  public void setNCharacterStream(String name, Reader value) throws SQLException {
    setNCharacterStream(call.indexOf(name), value);
  }

  @Override
  public void setClob(String name, Reader value) throws SQLException {
    setClob(call.indexOf(name), value);
  }

  @Override
  public void setBlob(String name, InputStream value) throws SQLException {
    setBlob(call.indexOf(name), value);
  }

  @Override
  public void setNClob(String name, Reader value) throws SQLException {
    setNClob(call.indexOf(name), value);
  }

  @Override
  public <T> T getObject(int index, Class<T> type) throws SQLException {
    return outputs().getObject(column(index), type);
  }

  @Override
  public <T> T getObject(String name, Class<T> type) throws SQLException {
    return outputs().getObject(column(call.indexOf(name)), type);
  }
}
