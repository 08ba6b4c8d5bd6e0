package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.DriverType;
import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** Describes the columns of a result. */
record JdbcColumns(List<ResultColumn> columns) implements ResultSetMetaData, Unwrapping {
  /** A column's position in the list, from its JDBC number. */
  static int position(List<ResultColumn> columns, int column) throws SQLException {
    if (column < 1 || column > columns.size()) {
      throw SqlErrors.misuse(
          "Column index " + column + " is out of range; the result has " + columns.size());
    }
    return column - 1;
  }

  private ResultColumn at(int column) throws SQLException {
    return columns.get(position(columns, column));
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return at(column).label();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return at(column).originalName().isEmpty() ? at(column).label() : at(column).originalName();
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    return at(column).database();
  }

  @Override
  public String getSchemaName(int column) {
    return "";
  }

  @Override
  public String getTableName(int column) throws SQLException {
    return at(column).originalTable();
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return DriverType.of(at(column)).jdbcType();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return DriverType.of(at(column)).sqlName();
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return DriverType.of(at(column)).javaClass().getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    SqlType type = at(column).type();
    long length = Math.min(type.length(), Integer.MAX_VALUE);
    if (type.kind().isInteger() && type.kind() != TypeKind.BIT) {
      return DriverType.of(at(column)).maxPrecision();
    }
    // A TEXT column's length is in bytes.
    boolean inBytes = type.kind() == TypeKind.TEXT && !at(column).table().isEmpty();
    return (int) (inBytes ? length / type.collation().characterSet().maxBytes() : length);
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return getPrecision(column);
  }

  @Override
  public int getScale(int column) throws SQLException {
    SqlType type = at(column).type();
    return type.kind().isNumeric() && type.scale() != SqlType.ANY_SCALE ? type.scale() : 0;
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    SqlType type = at(column).type();
    return type.kind().isNumeric() && !type.unsigned() && getColumnType(column) != Types.BIT;
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    SqlType type = at(column).type();
    return type.kind().hasCollation()
        ? !type.collation().isCaseInsensitive()
        : !type.kind().isInteger() && !type.kind().isFloatingPoint() && !type.kind().isTemporal();
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return at(column).nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    return at(column).traits().contains(ResultColumn.Trait.AUTO_INCREMENT);
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    return at(column).originalName().isEmpty() || at(column).originalTable().isEmpty();
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    return !isReadOnly(column);
  }

  @Override
  public boolean isDefinitelyWritable(int column) throws SQLException {
    return isWritable(column);
  }

  @Override
  public boolean isSearchable(int column) {
    return true;
  }

  @Override
  public boolean isCurrency(int column) {
    return false;
  }
}
