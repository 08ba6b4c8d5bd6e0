package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.DriverType;
import java.sql.ParameterMetaData;
import java.sql.Types;

/** Describes markers, each of which takes any value, and so passes for a string. */
record JdbcParameters(int count) implements ParameterMetaData, Unwrapping {
  @Override
  public int getParameterCount() {
    return count;
  }

  @Override
  public int isNullable(int index) {
    return parameterNullableUnknown;
  }

  @Override
  public boolean isSigned(int index) {
    return false;
  }

  @Override
  public int getPrecision(int index) {
    return 0;
  }

  @Override
  public int getScale(int index) {
    return 0;
  }

  @Override
  public int getParameterType(int index) {
    return Types.VARCHAR;
  }

  @Override
  public String getParameterTypeName(int index) {
    return DriverType.VARCHAR.sqlName();
  }

  @Override
  public String getParameterClassName(int index) {
    return String.class.getName();
  }

  @Override
  public int getParameterMode(int index) {
    return parameterModeIn;
  }
}
