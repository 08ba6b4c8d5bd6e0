package dev.quarry.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import com.mysql.cj.jdbc.JdbcConnection;
import dev.quarry.catalog.access.Credential;
import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Session;
import dev.quarry.protocol.transport.Tls;
import dev.quarry.server.Certificates;
import dev.quarry.server.Server;
import dev.quarry.tests.Sql;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Passwords, plugins and TLS, on a server that has been restarted since its accounts were made. */
class LoginTest {
  private static final String PLAIN = "sslMode=DISABLED&allowPublicKeyRetrieval=true";
  private static final int ACCESS_DENIED = 1045;

  private LocalDatabase database;
  private Server server;
  private Path data;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    data = directory.resolve("data");
    try (LocalDatabase first = LocalDatabase.open(data);
        Session session = first.engine().openSession()) {
      for (String sql :
          List.of(
              "ALTER USER root IDENTIFIED BY 'sésame'",
              "CREATE USER old IDENTIFIED WITH mysql_native_password BY 'sésame'",
              // MySQL's hash of 'secret'.
              "CREATE USER moved IDENTIFIED WITH mysql_native_password AS '*14E65567ABDB5135D0CFD9A70B3032C179A49EE7'",
              "CREATE USER careful IDENTIFIED BY 'sésame' REQUIRE SSL",
              "CREATE USER far@'10.%', near@'%', near@'127.0.0.0/8', near@'10.0.0.1'",
              "SET PERSIST wait_timeout = 1234")) {
        session.execute(sql).close();
      }
    }
    Certificates.Pair pair = Certificates.selfSigned();
    database = LocalDatabase.open(data);
    server =
        new Server(
            database.engine(),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            new Tls(
                Files.writeString(directory.resolve("cert"), pair.certificate()),
                Files.writeString(directory.resolve("key"), pair.key())),
            false);
  }

  @AfterEach
  void stop() {
    server.close();
    database.close();
  }

  private Connection connect(String user, String password, String options) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:mysql://127.0.0.1:" + server.address().getPort() + "/?" + options, user, password);
  }

  private List<String> logIn(String user, String password, String options) throws SQLException {
    try (Connection connection = connect(user, password, options)) {
      return Sql.query(connection, "SELECT CURRENT_USER()");
    }
  }

  /** At first only the slow hash is known, so the password itself must be sent. */
  @ParameterizedTest
  @ValueSource(strings = {PLAIN, "sslMode=REQUIRED", "sslMode=REQUIRED&useCompression=true"})
  void onlyTheRightPasswordLogsIn(String options) throws SQLException {
    for (String user : List.of("root", "root", "old")) {
      assertThat(Sql.errorOf(() -> logIn(user, "sesame", options))).isEqualTo(ACCESS_DENIED);
      assertThat(Sql.errorOf(() -> logIn(user, "", options))).isEqualTo(ACCESS_DENIED);
      assertThat(Sql.errorOf(() -> logIn("nobody", "sésame", options))).isEqualTo(ACCESS_DENIED);
      assertThat(logIn(user, "sésame", options)).containsExactly(user + "@%");
    }
    assertThat(logIn("moved", "secret", options)).containsExactly("moved@%");
  }

  @Test
  void theMostSpecificHostThatMatchesDecides() throws SQLException {
    assertThat(logIn("near", "", PLAIN)).containsExactly("near@127.0.0.0/8");
    assertThat(Sql.errorOf(() -> logIn("far", "", PLAIN))).isEqualTo(ACCESS_DENIED);
  }

  @Test
  void anAccountOrTheServerCanRequireTls() throws SQLException {
    assertThat(Sql.errorOf(() -> logIn("careful", "sésame", PLAIN))).isEqualTo(ACCESS_DENIED);
    assertThat(logIn("careful", "sésame", "")).containsExactly("careful@%");
    try (Connection root = connect("root", "sésame", "")) {
      assertThat(Sql.query(root, "SHOW STATUS LIKE 'Ssl_version'"))
          .containsExactly("Ssl_version|TLSv1.3");
      Sql.run(root, "SET GLOBAL require_secure_transport = ON");
    }
    assertThat(Sql.errorOf(() -> logIn("root", "sésame", PLAIN))).isEqualTo(3159);
    assertThat(logIn("root", "sésame", "")).containsExactly("root@%");
  }

  @Test
  void changingTheUserLeavesNothingOfTheEarlierOne() throws SQLException {
    try (Connection connection = connect("root", "sésame", "")) {
      Sql.run(connection, "SET @kept = 1", "DO GET_LOCK('held', 0)");
      connection.unwrap(JdbcConnection.class).changeUser("old", "sésame");
      assertThat(Sql.query(connection, "SELECT CURRENT_USER(), @kept, IS_FREE_LOCK('held')"))
          .containsExactly("old@%|NULL|1");
      assertThat(Sql.errorOf(() -> Sql.run(connection, "CREATE DATABASE d"))).isEqualTo(1044);
      assertThat(
              Sql.errorOf(
                  () -> connection.unwrap(JdbcConnection.class).changeUser("root", "wrong")))
          .isEqualTo(ACCESS_DENIED);
      assertThat(connection.isValid(5)).isFalse();
    }
  }

  @Test
  void aPersistedVariableOutlivesARestart() throws SQLException {
    try (Connection root = connect("root", "sésame", "")) {
      assertThat(Sql.query(root, "SELECT @@wait_timeout")).containsExactly("1234");
      assertThat(Sql.query(root, "TABLE performance_schema.persisted_variables"))
          .containsExactly("wait_timeout|1234");
      Sql.run(root, "RESET PERSIST wait_timeout");
      assertThat(Sql.errorOf(() -> Sql.run(root, "RESET PERSIST wait_timeout"))).isEqualTo(3615);
    }
  }

  @Test
  void theProcessListShowsNoPassword() throws SQLException {
    try (Connection root = connect("root", "sésame", "allowMultiQueries=true")) {
      assertThat(
              Sql.query(
                  root,
                  "SELECT INFO FROM information_schema.PROCESSLIST; CREATE USER u IDENTIFIED BY 'hush'"))
          .containsExactly("SELECT INFO FROM information_schema.PROCESSLIST");
      assertThat(
              Sql.query(
                  root,
                  "SELECT INFO FROM information_schema.PROCESSLIST -- CREATE USER u IDENTIFIED BY 'hush'"))
          .singleElement()
          .asString()
          .endsWith("CREATE USER u IDENTIFIED <secret>");
    }
  }

  /** With its zero byte, this one is as long as an encrypted password. */
  @Test
  void aPasswordOf255BytesLogsInOverTls() throws SQLException {
    String password = "p".repeat(255);
    try (Connection root = connect("root", "sésame", "")) {
      String hash = Credential.of(Credential.SHA2_PLUGIN, password).stored();
      Sql.run(root, "CREATE USER wordy IDENTIFIED WITH caching_sha2_password AS '" + hash + "'");
    }
    assertThat(logIn("wordy", password, "sslMode=REQUIRED")).containsExactly("wordy@%");
  }

  @Test
  void aChangedPasswordLeavesNothingInTheCache() throws SQLException {
    try (Connection root = connect("root", "sésame", "")) {
      Sql.run(root, "ALTER USER root IDENTIFIED BY 'other'");
    }
    assertThat(Sql.errorOf(() -> logIn("root", "sésame", PLAIN))).isEqualTo(ACCESS_DENIED);
    assertThat(logIn("root", "other", "sslMode=DISABLED")).containsExactly("root@%");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheirOwnerCanReadTheStoredFiles() throws IOException {
    for (String name : List.of("rocksdb", "scratch")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data.resolve(name))))
          .isEqualTo("rwx------");
    }
  }
}
