package dev.quarry.benchmarks.harness;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Quarry or MariaDB, started on the loopback address with an empty database and no password. */
public final class DatabaseServer implements AutoCloseable {
  public static final String HOST = "127.0.0.1";
  public static final String USER = "root";
  public static final String DATABASE = "bench";

  public static final Path LAUNCHER = Path.of(System.getProperty("quarry.launcher", "./quarry"));

  /** Leaves time for the launcher to build Quarry. */
  private static final Duration START_TIMEOUT = Duration.ofMinutes(10);

  private final String name;
  private final int port;
  private final Path data;
  private final ProcessBuilder command;
  private Process process;

  private DatabaseServer(String name, int port, Path data, ProcessBuilder command)
      throws IOException {
    this.name = name;
    this.port = port;
    this.data = data;
    this.command = command;
    start("CREATE DATABASE " + DATABASE);
  }

  /** Stops it cleanly, and starts it on the same data. */
  public void restart() throws IOException {
    process.destroy();
    process.onExit().join();
    start("USE " + DATABASE);
  }

  private void start(String firstStatement) throws IOException {
    Path log = data.resolveSibling(name.toLowerCase(Locale.ROOT) + ".log");
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Instant deadline = Instant.now().plus(START_TIMEOUT);
    while (true) {
      try (Connection connection = connect("", "");
          Statement statement = connection.createStatement()) {
        statement.execute(firstStatement);
        return;
      } catch (SQLException notReady) {
        boolean refused = notReady.getErrorCode() != 0;
        if (refused || !process.isAlive() || Instant.now().isAfter(deadline)) {
          close();
          throw new IOException(name + " did not start:\n" + Files.readString(log), notReady);
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(25));
      }
    }
  }

  /** With its default settings but for these flags, and whatever JAVA_OPTS says. */
  public static DatabaseServer quarry(Path workDirectory, String... flags) throws IOException {
    return quarry("", workDirectory, flags);
  }

  /** The same with options for the JVM, which JAVA_OPTS overrides. */
  public static DatabaseServer quarry(String javaOptions, Path workDirectory, String... flags)
      throws IOException {
    int port = freePort();
    Path data = Files.createTempDirectory(workDirectory, "quarry-data");

    List<String> command =
        new ArrayList<>(
            List.of(
                LAUNCHER.toString(),
                "serve",
                "--insecure",
                "--data-dir=" + data,
                "--port=" + port));
    Collections.addAll(command, flags);
    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().merge("JAVA_OPTS", javaOptions, (own, added) -> added + " " + own);
    return new DatabaseServer("Quarry", port, data, process);
  }

  /** A whole cluster, seen through its first SQL node. */
  public static DatabaseServer cluster(Path workDirectory) throws IOException {
    // Below the ports that outgoing connections take, of which a cluster makes many as it starts.
    int port =
        IntStream.range(10_000, 20_000)
            .filter(each -> isFree(each) && isFree(each + 1))
            .findFirst()
            .orElseThrow();
    Path data = Files.createTempDirectory(workDirectory, "quarry-cluster");
    return new DatabaseServer(
        "Quarry",
        port,
        data,
        new ProcessBuilder(
            LAUNCHER.toString(), "cluster", "--insecure", "--dir=" + data, "--port=" + port));
  }

  /** With InnoDB, durable commits, no binary log, and a buffer pool of that size. */
  public static DatabaseServer mariaDb(Path workDirectory, long bufferPoolMegabytes)
      throws IOException {
    int port = freePort();
    Path data = Files.createTempDirectory(workDirectory, "mariadb-data");
    String owner = "--user=" + System.getProperty("user.name");
    Programs.run(
        List.of(
            "mariadb-install-db",
            "--no-defaults",
            "--datadir=" + data,
            owner,
            "--auth-root-authentication-method=normal",
            "--skip-test-db"));
    // Debian keeps the server outside an ordinary user's PATH.
    Path debian = Path.of("/usr/sbin/mariadbd");
    return new DatabaseServer(
        "MariaDB",
        port,
        data,
        new ProcessBuilder(
            Files.isExecutable(debian) ? debian.toString() : "mariadbd",
            "--no-defaults",
            "--datadir=" + data,
            owner,
            "--socket=mariadb.sock",
            "--bind-address=" + HOST,
            "--port=" + port,
            "--skip-log-bin",
            "--character-set-server=utf8mb4",
            "--max-connections=1000",
            "--innodb-flush-log-at-trx-commit=1",
            "--innodb-log-file-size=1G",
            "--innodb-buffer-pool-size=" + bufferPoolMegabytes + "M"));
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public String name() {
    return name;
  }

  public Path data() {
    return data;
  }

  public long pid() {
    return process.pid();
  }

  public int port() {
    return port;
  }

  public Connection connect() throws SQLException {
    return connect(DATABASE, "");
  }

  /** With further options for Connector/J, joined by {@code &}. */
  public Connection connectWith(String options) throws SQLException {
    return connect(DATABASE, "&" + options);
  }

  private Connection connect(String database, String options) throws SQLException {
    // Without its own copy of the session's state, the driver asks before each write whether it is
    // read-only, but only of a server that says it is MySQL. MariaDB offers no TLS by default, so
    // only without it does Quarry do the same work.
    return DriverManager.getConnection(
        "jdbc:mysql://"
            + HOST
            + ":"
            + port
            + "/"
            + database
            + "?allowLoadLocalInfile=true&useLocalSessionState=true&sslMode=DISABLED"
            + options,
        USER,
        "");
  }

  /** The processor time that all its threads have used so far. */
  public Duration cpuTime() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  /** Only on Linux. */
  public long residentMegabytes() throws IOException {
    return Files.readAllLines(Path.of("/proc", Long.toString(pid()), "status")).stream()
        .filter(line -> line.startsWith("VmRSS"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
        .sum();
  }

  /** Stops the server and deletes its data. */
  @Override
  public void close() throws IOException {
    process.destroy();
    process.onExit().join();
    WorkDirectory.delete(data);
  }
}
