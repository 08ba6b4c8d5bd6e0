package dev.quarry.tests.jdbc;

import dev.quarry.jdbc.QuarryDriver;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty database through each driver. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BothDrivers {
  static final String DATABASE = "jdbc_suite";
  private static final String EMBEDDED = "jdbc:quarry:mem:suite?user=root";

  enum Through {
    EMBEDDED,
    CONNECTOR_J
  }

  private final List<Connection> opened = new ArrayList<>();
  private TestServer server;

  @BeforeAll
  void startServer(@TempDir Path directory) throws IOException {
    server = new TestServer(directory, TestServer.DEFAULTS);
  }

  @AfterAll
  void stop() throws SQLException {
    server.close();
    QuarryDriver.shutDown(EMBEDDED);
  }

  @BeforeEach
  void createDatabases() throws SQLException {
    for (Through driver : Through.values()) {
      run(open(driver, ""), "CREATE DATABASE " + DATABASE);
    }
  }

  @AfterEach
  void dropDatabases() throws SQLException {
    for (Connection connection : opened) {
      connection.close();
    }
    opened.clear();
    for (Through driver : Through.values()) {
      run(open(driver, ""), "DROP DATABASE " + DATABASE);
    }
  }

  private Connection open(Through driver, String options) throws SQLException {
    String url = driver == Through.EMBEDDED ? EMBEDDED : System.getProperty("mysql", server.url());
    Connection connection = DriverManager.getConnection(url + options);
    opened.add(connection);
    return connection;
  }

  Connection connect(Through driver, String... options) throws SQLException {
    Connection connection = open(driver, "&" + String.join("&", options));
    connection.setCatalog(DATABASE);
    return connection;
  }

  static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  static List<String> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(sql));
    }
  }

  /** Each row as its values with bars between. */
  static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        row.add(result.getString(i));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  /** The nearest standard class of a failure, its SQLSTATE and its number. */
  static String describe(SQLException failure) {
    Class<?> type = failure.getClass();
    while (!type.getPackageName().equals("java.sql")) {
      type = type.getSuperclass();
    }
    return type.getSimpleName() + " " + failure.getSQLState() + " " + failure.getErrorCode();
  }
}
