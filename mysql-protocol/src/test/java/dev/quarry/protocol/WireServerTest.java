package dev.quarry.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mysql.cj.jdbc.JdbcStatement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class WireServerTest {
  private static final int MAX_PACKET_BYTES = FakeSession.MAX_PACKET_BYTES;

  private WireServer server;
  private volatile FakeSession session;

  @BeforeEach
  void start() throws IOException {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server =
        new WireServer(
            new WireSettings(address, "8.4.0", null, 100 << 20),
            host -> session = new FakeSession());
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /** The fake has no server variables, so the driver is told what it would learn from them. */
  private Connection connect(String user, String password, String options) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:mysql://127.0.0.1:"
            + server.address().getPort()
            + "/?maxAllowedPacket=100000000&"
            + options,
        user,
        password);
  }

  private Connection connect(String options) throws SQLException {
    return connect("open", "", options);
  }

  private static void assertFails(int number, ThrowingCallable action) {
    assertThatThrownBy(action)
        .isInstanceOfSatisfying(
            SQLException.class, error -> assertThat(error.getErrorCode()).isEqualTo(number));
  }

  private static String echo(Connection connection, String text) throws SQLException {
    Statement statement = connection.createStatement();
    statement.execute("ECHO " + text);
    return firstValue(statement);
  }

  private static String firstValue(Statement statement) throws SQLException {
    ResultSet rows = statement.getResultSet();
    assertThat(rows.next()).isTrue();
    return rows.getString(1);
  }

  @Test
  void authenticatesByTheFastPathByRsaAndAfterASwitch() throws SQLException {
    assertThat(echo(connect("cached", FakeSession.PASSWORD, ""), "a")).isEqualTo("a");
    assertThat(echo(connect("new", FakeSession.PASSWORD, "allowPublicKeyRetrieval=true"), "b"))
        .isEqualTo("b");
    String otherPlugin = "defaultAuthenticationPlugin=mysql_native_password";
    assertThat(echo(connect("cached", FakeSession.PASSWORD, otherPlugin), "c")).isEqualTo("c");
  }

  @Test
  void refusesWrongPasswordsAndUnknownUsers() {
    assertFails(1045, () -> connect("cached", "wrong", "allowPublicKeyRetrieval=true"));
    assertFails(1045, () -> connect("cached", "", ""));
    assertFails(
        1045, () -> connect("nobody", FakeSession.PASSWORD, "allowPublicKeyRetrieval=true"));
  }

  /** The sizes put the command, or the row, just around the length of a frame. */
  @ParameterizedTest
  @ValueSource(ints = {0xFF_FFFF - 8, 0xFF_FFFF - 4, 0xFF_FFFF + 1})
  void carriesLongPacketsBothWays(int length) throws SQLException {
    String text = "0123456789".repeat(length / 10 + 1).substring(0, length);
    assertThat(echo(connect(""), text).equals(text)).isTrue();
  }

  @Test
  void refusesAPacketBeyondTheLimit() {
    assertFails(1153, () -> echo(connect(""), "x".repeat(MAX_PACKET_BYTES)));
  }

  @Test
  void answersSeveralStatementsAndSkipsAttributes() throws SQLException {
    Statement statement = connect("allowMultiQueries=true").createStatement();
    ((JdbcStatement) statement).setAttribute("trace", 7);
    statement.execute("ECHO one;ECHO two");
    assertThat(firstValue(statement)).isEqualTo("one");
    assertThat(statement.getMoreResults()).isTrue();
    assertThat(firstValue(statement)).isEqualTo("two");
    assertThat(statement.getMoreResults()).isFalse();
  }

  @Test
  void returnsParametersOfEachTypeInBinaryRows() throws SQLException {
    List<Object> values =
        Arrays.asList(
            -5L,
            2.5,
            null,
            "grüße",
            new BigDecimal("-12345678901234567890.50"),
            LocalDate.of(2024, 2, 29),
            LocalDateTime.of(2024, 2, 29, 1, 2, 3, 4000),
            LocalTime.of(23, 59, 58));
    PreparedStatement statement =
        connect("useServerPrepStmts=true").prepareStatement("SELECT ?,?,?,?,?,?,?,?");
    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < values.size(); i++) {
        statement.setObject(i + 1, values.get(i));
      }
      ResultSet row = statement.executeQuery();
      assertThat(row.next()).isTrue();
      for (int i = 0; i < values.size(); i++) {
        Object value = values.get(i);
        Object read = value == null ? row.getObject(i + 1) : row.getObject(i + 1, value.getClass());
        assertThat(read).isEqualTo(value);
      }
    }
  }

  @Test
  void keepsLongDataWhenAStatementMovesToAWorker() throws SQLException {
    byte[] bytes = new byte[1 << 20];
    new Random(1).nextBytes(bytes);
    PreparedStatement statement =
        connect("useServerPrepStmts=true&blobSendChunkSize=65536").prepareStatement("SELECT ?");
    statement.setBinaryStream(1, new ByteArrayInputStream(bytes));
    ResultSet row = statement.executeQuery();
    assertThat(row.next()).isTrue();
    assertThat(row.getBytes(1)).isEqualTo(bytes);
  }

  @Test
  void receivesAFileAndSurvivesAnErrorInItsMiddle() throws SQLException {
    Connection connection = connect("allowLoadLocalInfile=true");
    JdbcStatement statement = (JdbcStatement) connection.createStatement();
    statement.setLocalInfileInputStream(new ByteArrayInputStream(new byte[30 << 20]));
    assertThat(statement.executeUpdate("LOAD it")).isEqualTo(30 << 20);
    statement.setLocalInfileInputStream(new ByteArrayInputStream(new byte[30 << 20]));
    assertFails(1105, () -> statement.executeUpdate("PEEK it"));
    assertThat(echo(connection, "alive")).isEqualTo("alive");
    assertFails(3948, () -> connect("").createStatement().execute("LOAD it"));
  }

  @Test
  void answersOnlyIfTheSyncSucceeds() throws SQLException {
    Statement statement = connect("").createStatement();
    assertThat(statement.executeUpdate("SYNC succeeds")).isEqualTo(1);
    assertThatThrownBy(() -> statement.executeUpdate("SYNC fails"))
        .hasMessageContaining("Communications link failure");
  }

  @Test
  void writesNoFasterThanTheClientReads() throws SQLException {
    Statement statement = connect("").createStatement();
    statement.setFetchSize(Integer.MIN_VALUE);
    ResultSet rows = statement.executeQuery("SELECT many");
    int count = 0;
    long furthestAhead = 0;
    while (rows.next()) {
      furthestAhead = Math.max(furthestAhead, session.rowsWritten.get() - ++count);
    }
    assertThat(count).isEqualTo(100_000);
    assertThat(furthestAhead).isLessThan(50_000);
  }

  @Test
  void cancelsAndClosesForAClientThatVanishes() throws Exception {
    Connection connection = connect("");
    FutureTask<Boolean> waiting =
        new FutureTask<>(() -> connection.createStatement().execute("WAIT long"));
    new Thread(waiting).start();
    session.started.await();
    connection.abort(Runnable::run);
    assertThat(session.closed.await(60, TimeUnit.SECONDS)).isTrue();
    assertThatThrownBy(waiting::get).hasCauseInstanceOf(SQLException.class);
  }

  @Test
  void aPacketBeyondTheLimitIsRefusedAlsoWhenCompressed() throws SQLException {
    String text = "0123456789".repeat(100_000);
    assertThat(echo(connect("useCompression=true"), text).equals(text)).isTrue();
    assertFails(1153, () -> echo(connect("useCompression=true"), "x".repeat(MAX_PACKET_BYTES)));
  }
}
