package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.JavaArguments;
import dev.quarry.embedded.client.SqlErrors;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.UUID;

/** Converts a parameter to the JDBC type that a program names for it. */
final class TargetTypes {
  private TargetTypes() {}

  /** What needs no conversion, or gets the same from the engine, is left as it is. */
  static Object convert(Object value, int sqlType) throws SQLException {
    try {
      return switch (sqlType) {
        case Types.BIT, Types.BOOLEAN ->
            value instanceof String text
                ? truth(text)
                : value instanceof Number number ? (Object) (number.doubleValue() != 0) : value;
        case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
            isNumeral(value) ? decimal(value).toBigInteger() : value;
        case Types.DECIMAL, Types.NUMERIC -> isNumeral(value) ? decimal(value) : value;
        case Types.REAL, Types.FLOAT, Types.DOUBLE ->
            isNumeral(value) ? (Object) decimal(value).doubleValue() : value;
        case Types.CHAR,
            Types.VARCHAR,
            Types.LONGVARCHAR,
            Types.NCHAR,
            Types.NVARCHAR,
            Types.LONGNVARCHAR ->
            value instanceof Number || value instanceof UUID ? value.toString() : value;
        case Types.DATE ->
            JavaArguments.onLocalClock(value) instanceof LocalDateTime moment
                ? moment.toLocalDate()
                : value;
        case Types.TIME ->
            JavaArguments.onLocalClock(value) instanceof LocalDateTime moment
                ? moment.toLocalTime()
                : value;
        default -> value;
      };
    } catch (NumberFormatException e) {
      throw SqlErrors.misuse("'" + value + "' cannot be converted to " + JDBCType.valueOf(sqlType));
    }
  }

  private static boolean isNumeral(Object value) {
    return value instanceof Number || value instanceof String;
  }

  private static BigDecimal decimal(Object value) {
    BigDecimal decimal = new BigDecimal(value.toString());
    if (Math.abs((long) decimal.scale()) > 2L * Double.MAX_EXPONENT) {
      throw new NumberFormatException("no SQL type has such an exponent");
    }
    return decimal;
  }

  private static Object truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "y" -> true;
      case "false", "n" -> false;
      default -> decimal(text).signum() != 0;
    };
  }
}
