package dev.quarry.jdbc;

import dev.quarry.embedded.jdbc.Drivers;
import dev.quarry.embedded.jdbc.Unwrapping;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens connections to a URL. They are cheap, so it needs no pool around it. */
public final class QuarryDataSource implements DataSource, Unwrapping {
  private volatile String url;
  private @Nullable PrintWriter logWriter;
  private int loginTimeout;

  /** Makes a source whose URL is still to be {@linkplain #setUrl set}. */
  public QuarryDataSource() {
    this("");
  }

  /**
   * Makes a source.
   *
   * @param url such as {@code jdbc:quarry:mem:shop}
   */
  public QuarryDataSource(String url) {
    this.url = url;
  }

  /**
   * Tells where connections go.
   *
   * @return the URL
   */
  public String getUrl() {
    return url;
  }

  /**
   * Chooses where later connections go.
   *
   * @param url such as {@code jdbc:quarry:mem:shop}
   */
  public void setUrl(String url) {
    this.url = url;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return Drivers.connect(url, new Properties());
  }

  /** The program owns the database, so it needs no account: both arguments are ignored. */
  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    return getConnection();
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  @Override
  public void setLoginTimeout(int seconds) {
    loginTimeout = seconds;
  }

  @Override
  public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return new QuarryDriver().getParentLogger();
  }
}
