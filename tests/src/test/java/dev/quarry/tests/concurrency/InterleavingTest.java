package dev.quarry.tests.concurrency;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the {@link Script}s. {@code -Dscripts=NAME} picks files, and {@code -Dmysql.port=N} runs
 * them on the MySQL 8.4 at that port of this machine, to confirm their outcomes. {@code
 * -Dcluster.port=N} runs them on {@code quarry cluster}: on one node, and then with the connections
 * spread over both.
 */
class InterleavingTest {
  private static final String QUARRY_WAITS =
      "SELECT PROCESSLIST_ID FROM performance_schema.quarry_lock_waits";
  private static final String MYSQL_WAITS =
      """
      SELECT PROCESSLIST_ID FROM performance_schema.threads WHERE THREAD_ID IN (
        SELECT THREAD_ID FROM performance_schema.data_locks WHERE LOCK_STATUS = 'WAITING'
        UNION SELECT OWNER_THREAD_ID FROM performance_schema.metadata_locks WHERE LOCK_STATUS = 'PENDING')
      """;

  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    server = new TestServer(directory, TestServer.DEFAULTS);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @TestFactory
  List<DynamicTest> scripts() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/interleavings"))) {
      for (Path file : files.sorted().toList()) {
        if (file.getFileName().toString().contains(System.getProperty("scripts", ""))) {
          Script.parse(file)
              .forEach(
                  script -> tests.add(DynamicTest.dynamicTest(script.title(), () -> run(script))));
        }
      }
    }
    return tests;
  }

  private static void run(Script script) throws Exception {
    Integer mysqlPort = Integer.getInteger("mysql.port");
    Integer clusterPort = Integer.getInteger("cluster.port");
    if (mysqlPort != null) {
      run(script, MYSQL_WAITS, mysqlPort);
    } else if (clusterPort == null) {
      run(script, QUARRY_WAITS, server.port());
    } else {
      assumeTrue(
          Set.of(Script.Need.ONE_NODE).containsAll(script.needs()), "needs " + script.needs());
      run(script, QUARRY_WAITS, clusterPort);
      if (script.needs().isEmpty()) {
        run(script, QUARRY_WAITS, clusterPort, clusterPort + 1);
      }
    }
  }

  private static void run(Script script, String waitingQuery, int... ports) throws Exception {
    List<String> urls =
        IntStream.of(ports)
            .mapToObj(port -> "jdbc:mysql://127.0.0.1:" + port + "/?user=root")
            .toList();
    try (Interleaving interleaving = new Interleaving(urls, waitingQuery)) {
      interleaving.run(script);
    }
  }
}
