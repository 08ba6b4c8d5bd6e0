package dev.quarry.embedded.jdbc;

import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.parser.token.ReservedWords;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.TreeSet;

/** The answers of the metadata that depend on the connection. */
final class JdbcMetaData extends TableListings {
  JdbcMetaData(JdbcConnection connection) {
    super(connection);
  }

  private boolean lowersNames() throws SQLException {
    return connection.variables().parserOptions().lowerCaseNames();
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public String getURL() {
    return connection.url.withDialect();
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public String getUserName() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet user = statement.executeQuery("SELECT USER()")) {
      user.next();
      return user.getString(1);
    }
  }

  @Override
  public String getDatabaseProductVersion() throws SQLException {
    return connection.variables().text(SystemVariable.VERSION);
  }

  @Override
  public String getSQLKeywords() {
    return String.join(",", new TreeSet<>(ReservedWords.all()));
  }

  @Override
  public String getIdentifierQuoteString() throws SQLException {
    return connection.variables().parserOptions().ansiQuotes() ? "\"" : "`";
  }

  @Override
  public boolean supportsMixedCaseIdentifiers() throws SQLException {
    return !lowersNames();
  }

  @Override
  public boolean supportsMixedCaseQuotedIdentifiers() throws SQLException {
    return !lowersNames();
  }

  @Override
  public boolean storesMixedCaseIdentifiers() throws SQLException {
    return !lowersNames();
  }

  @Override
  public boolean storesMixedCaseQuotedIdentifiers() throws SQLException {
    return !lowersNames();
  }

  @Override
  public boolean storesLowerCaseIdentifiers() throws SQLException {
    return lowersNames();
  }

  @Override
  public boolean storesLowerCaseQuotedIdentifiers() throws SQLException {
    return lowersNames();
  }
}
