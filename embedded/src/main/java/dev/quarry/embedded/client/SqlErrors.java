package dev.quarry.embedded.client;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.sql.DataTruncation;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import org.jspecify.annotations.Nullable;

/** Failures with the standard classes, SQLSTATEs and numbers that Connector/J gives them. */
public final class SqlErrors {
  /** ODBC's "invalid argument", which frameworks know from Connector/J. */
  private static final String MISUSE = "S1009";

  private SqlErrors() {}

  static SQLException of(SqlException error) {
    String message = String.valueOf(error.getMessage());
    int number = error.number();
    String state = error.code() == ErrorCode.LOCK_WAIT_TIMEOUT ? "40001" : error.sqlState();
    if (error.code() == ErrorCode.QUERY_TIMEOUT) {
      return new SQLTimeoutException(message, state, number);
    }
    return switch (state.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, state, number);
      case "22" -> new Truncation(message, number);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state, number);
      case "40" -> new SQLTransactionRollbackException(message, state, number);
      case "42" -> new SQLSyntaxErrorException(message, state, number);
      case "70" -> new SQLNonTransientException(message, state, number);
      default -> new SQLException(message, state, number);
    };
  }

  public static SQLException cannotConnect(String message, @Nullable Throwable cause) {
    return new SQLNonTransientConnectionException(message, "08001", cause);
  }

  static SQLException connectionClosed() {
    return new SQLNonTransientConnectionException(
        "No operations allowed after connection closed.", "08003");
  }

  static SQLException outcomeUnknown(Throwable cause) {
    return new SQLNonTransientConnectionException(
        "The commit may or may not have reached the disk", "08007", cause);
  }

  public static SQLException misuse(String message) {
    return new SQLException(message, MISUSE);
  }

  public static SQLException missingParameter(int number) {
    return new SQLException("No value specified for parameter " + number, "07001");
  }

  static SQLException wrongParameterCount(int markers, int values) {
    return new SQLException(
        "The statement has " + markers + " markers, but " + values + " values were given", "07001");
  }

  static SQLException outOfRange(Object value, Class<?> target) {
    return new SQLDataException(
        "Value '" + value + "' is outside of valid range for type " + target.getName(), "22003");
  }

  static SQLException cannotConvert(String message) {
    return new SQLDataException(message, "22018");
  }

  public static SQLFeatureNotSupportedException unsupported(String feature) {
    return new SQLFeatureNotSupportedException(
        "Quarry's driver does not support " + feature,
        "0A000",
        ErrorCode.NOT_SUPPORTED_YET.number());
  }

  /** The standard class has room for neither a message nor a number. */
  private static final class Truncation extends DataTruncation {
    private final String message;
    private final int number;

    Truncation(String message, int number) {
      super(0, true, false, 0, 0);
      this.message = message;
      this.number = number;
    }

    @Override
    public String getMessage() {
      return "Data truncation: " + message;
    }

    @Override
    public int getErrorCode() {
      return number;
    }
  }
}
