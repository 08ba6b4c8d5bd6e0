package dev.quarry.embedded.client;

import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.Collation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;

/** A SQL type as Connector/J presents it by default. */
public enum DriverType {
  NULL(Types.NULL, Object.class, 0),
  BIT(Types.BIT, Boolean.class, 1),
  TINYINT(Types.TINYINT, Integer.class, 3),
  TINYINT_UNSIGNED(Types.TINYINT, Integer.class, 3),
  SMALLINT(Types.SMALLINT, Integer.class, 5),
  SMALLINT_UNSIGNED(Types.SMALLINT, Integer.class, 5),
  INT(Types.INTEGER, Integer.class, 10),
  INT_UNSIGNED(Types.INTEGER, Long.class, 10),
  MEDIUMINT(Types.INTEGER, Integer.class, 7),
  MEDIUMINT_UNSIGNED(Types.INTEGER, Integer.class, 8),
  BIGINT(Types.BIGINT, Long.class, 19),
  BIGINT_UNSIGNED(Types.BIGINT, BigInteger.class, 20),
  DECIMAL(Types.DECIMAL, BigDecimal.class, 65),
  DECIMAL_UNSIGNED(Types.DECIMAL, BigDecimal.class, 65),
  FLOAT(Types.REAL, Float.class, 12),
  FLOAT_UNSIGNED(Types.REAL, Float.class, 12),
  DOUBLE(Types.DOUBLE, Double.class, 22),
  DOUBLE_UNSIGNED(Types.DOUBLE, Double.class, 22),
  DATE(Types.DATE, Date.class, 10),
  YEAR(Types.DATE, Date.class, 4),
  TIME(Types.TIME, Time.class, 16),
  DATETIME(Types.TIMESTAMP, LocalDateTime.class, 26),
  TIMESTAMP(Types.TIMESTAMP, Timestamp.class, 26),
  CHAR(Types.CHAR, String.class, 255),
  ENUM(Types.CHAR, String.class, 65_535),
  SET(Types.CHAR, String.class, 64),
  VARCHAR(Types.VARCHAR, String.class, 65_535),
  TINYTEXT(Types.VARCHAR, String.class, 255),
  TEXT(Types.LONGVARCHAR, String.class, 65_535),
  MEDIUMTEXT(Types.LONGVARCHAR, String.class, 16_777_215),
  LONGTEXT(Types.LONGVARCHAR, String.class, Integer.MAX_VALUE),
  JSON(Types.LONGVARCHAR, String.class, 1 << 30),
  BINARY(Types.BINARY, byte[].class, 255),
  VARBINARY(Types.VARBINARY, byte[].class, 65_535),
  TINYBLOB(Types.VARBINARY, byte[].class, 255),
  BLOB(Types.LONGVARBINARY, byte[].class, 65_535),
  MEDIUMBLOB(Types.LONGVARBINARY, byte[].class, 16_777_215),
  LONGBLOB(Types.LONGVARBINARY, byte[].class, Integer.MAX_VALUE),
  GEOMETRY(Types.BINARY, byte[].class, 65_535);

  private final int jdbcType;
  private final Class<?> javaClass;
  private final int maxPrecision;

  DriverType(int jdbcType, Class<?> javaClass, int maxPrecision) {
    this.jdbcType = jdbcType;
    this.javaClass = javaClass;
    this.maxPrecision = maxPrecision;
  }

  /** That of a result's column, where ENUM and SET pass for CHAR. */
  public static DriverType of(ResultColumn column) {
    SqlType type = column.type();
    boolean unsigned = type.unsigned();
    boolean binary = type.collation() == Collation.BINARY;
    return switch (type.kind()) {
      case NULL -> NULL;
      case BIT -> BIT;
      case TINYINT -> unsigned ? TINYINT_UNSIGNED : type.displayWidth() == 1 ? BIT : TINYINT;
      case SMALLINT -> unsigned ? SMALLINT_UNSIGNED : SMALLINT;
      case MEDIUMINT -> unsigned ? MEDIUMINT_UNSIGNED : MEDIUMINT;
      case INT -> unsigned ? INT_UNSIGNED : INT;
      case BIGINT -> unsigned ? BIGINT_UNSIGNED : BIGINT;
      case DECIMAL -> unsigned ? DECIMAL_UNSIGNED : DECIMAL;
      case FLOAT -> unsigned ? FLOAT_UNSIGNED : FLOAT;
      case DOUBLE -> unsigned ? DOUBLE_UNSIGNED : DOUBLE;
      case DATE -> DATE;
      case YEAR -> YEAR;
      case TIME -> TIME;
      case DATETIME -> DATETIME;
      case TIMESTAMP -> TIMESTAMP;
      case CHAR, ENUM, SET -> binary ? BINARY : CHAR;
      case VARCHAR -> binary ? VARBINARY : VARCHAR;
      case JSON -> JSON;
      case TEXT -> type.shape() != null ? GEOMETRY : largeObject(type.length(), binary);
    };
  }

  private static DriverType largeObject(long bytes, boolean binary) {
    if (bytes <= TINYBLOB.maxPrecision) {
      return binary ? TINYBLOB : TINYTEXT;
    } else if (bytes <= BLOB.maxPrecision) {
      return binary ? BLOB : TEXT;
    } else if (bytes <= MEDIUMBLOB.maxPrecision) {
      return binary ? MEDIUMBLOB : MEDIUMTEXT;
    }
    return binary ? LONGBLOB : LONGTEXT;
  }

  public String sqlName() {
    return name().replace('_', ' ');
  }

  /** A constant of {@link Types}. */
  public int jdbcType() {
    return jdbcType;
  }

  public Class<?> javaClass() {
    return javaClass;
  }

  /** The digits, characters or bytes of its longest value. */
  public int maxPrecision() {
    return maxPrecision;
  }
}
