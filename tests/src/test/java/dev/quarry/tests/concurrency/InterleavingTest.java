package dev.quarry.tests.concurrency;

import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the {@link Script}s. {@code -Dscripts=NAME} picks files, and {@code -Dmysql.port=N} runs
 * them on the MySQL 8.4 at that port of this machine, to confirm their outcomes.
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
    try (Interleaving interleaving =
        mysqlPort == null
            ? new Interleaving(server.url(), QUARRY_WAITS)
            : new Interleaving(
                "jdbc:mysql://127.0.0.1:" + mysqlPort + "/?user=root", MYSQL_WAITS)) {
      interleaving.run(script);
    }
  }
}
