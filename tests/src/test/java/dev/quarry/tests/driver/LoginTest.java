package dev.quarry.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.server.Server;
import dev.quarry.tests.Sql;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginTest {
  private static List<String> logIn(Server server, String user, String password)
      throws SQLException {
    String url =
        "jdbc:mysql://127.0.0.1:" + server.address().getPort() + "/?allowPublicKeyRetrieval=true";
    try (Connection connection = DriverManager.getConnection(url, user, password)) {
      return Sql.query(connection, "SELECT CURRENT_USER()");
    }
  }

  /**
   * After a restart only the slow hash is known, so the first login takes the exchange with the
   * public key.
   */
  @Test
  void onlyTheRightPasswordLogsIn(@TempDir Path directory) throws IOException, SQLException {
    try (LocalDatabase database = LocalDatabase.open(directory)) {
      database.engine().accounts().setPassword("root", "sésame");
    }
    try (LocalDatabase database = LocalDatabase.open(directory);
        Server server =
            new Server(
                database.engine(),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                false)) {
      for (int round = 0; round < 2; round++) {
        assertThat(Sql.errorOf(() -> logIn(server, "root", "sesame"))).isEqualTo(1045);
        assertThat(Sql.errorOf(() -> logIn(server, "root", ""))).isEqualTo(1045);
        assertThat(Sql.errorOf(() -> logIn(server, "nobody", "sésame"))).isEqualTo(1045);
        assertThat(logIn(server, "root", "sésame")).containsExactly("root@%");
      }
    }
  }
}
