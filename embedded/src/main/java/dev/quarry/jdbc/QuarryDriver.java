package dev.quarry.jdbc;

import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.embedded.jdbc.Drivers;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:quarry:} URLs, which {@link DriverManager} finds by itself. */
public final class QuarryDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new QuarryDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** Makes a driver. All share their open databases. */
  public QuarryDriver() {}

  /**
   * Closes a database with all its connections, as the statement {@code SHUTDOWN} does. One in
   * memory is gone, and the next connection to its URL starts a new one.
   *
   * @param url that of the database, which need not be open
   * @throws SQLException if the URL is wrong
   */
  public static void shutDown(String url) throws SQLException {
    Drivers.shutDown(url);
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    return acceptsURL(url)
        ? Drivers.connect(url, properties == null ? new Properties() : properties)
        : null;
  }

  @Override
  public boolean acceptsURL(String url) {
    return url != null && Drivers.accepts(url);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
    return Drivers.optionNames().stream()
        .sorted()
        .map(name -> new DriverPropertyInfo(name, null))
        .toArray(DriverPropertyInfo[]::new);
  }

  @Override
  public int getMajorVersion() {
    return Drivers.MAJOR_VERSION;
  }

  @Override
  public int getMinorVersion() {
    return Drivers.MINOR_VERSION;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw SqlErrors.unsupported("java.util.logging; it logs through SLF4J");
  }
}
