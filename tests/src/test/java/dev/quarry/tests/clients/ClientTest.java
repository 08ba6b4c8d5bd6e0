package dev.quarry.tests.clients;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives the tests of a class one empty database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClientTest {
  static final String DATABASE = "client_test";

  private @Nullable TestServer server;
  private int port;

  @BeforeAll
  void startServer(@TempDir Path directory) throws IOException, SQLException {
    port = Integer.getInteger("mysql.port", 0);
    if (port == 0) {
      server = new TestServer(directory, TestServer.DEFAULTS);
      port = server.port();
    }
    try (Connection connection = Sql.connectToMySql(port)) {
      Sql.useFreshDatabase(connection, DATABASE);
    }
  }

  @AfterAll
  void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  /** The driver is {@code mysql} or {@code mariadb}. */
  String url(String driver) {
    return "jdbc:" + driver + "://127.0.0.1:" + port + "/" + DATABASE + "?user=root";
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url("mysql"));
  }
}
