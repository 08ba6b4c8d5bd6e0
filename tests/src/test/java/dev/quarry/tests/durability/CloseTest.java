package dev.quarry.tests.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import dev.quarry.rocks.StoreLimits;
import dev.quarry.tests.TestServer;
import dev.quarry.types.error.SqlException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A native call on a closed database would end the JVM that embeds it, and these tests with it. */
class CloseTest {
  private static final int INTERRUPTED = 1317;
  private static final int SHUTDOWN = 1053;
  private static final int STORAGE_ERROR = 1030;

  private static final List<String> WORK =
      List.of(
          "SELECT v FROM d.t WHERE id = 5",
          "SELECT COUNT(*), SUM(a.v) FROM d.t a JOIN d.t b ON a.v = b.id",
          "SELECT id FROM d.t WHERE v >= 0 ORDER BY v",
          "UPDATE d.t SET pad = REPEAT(IF(pad LIKE 'a%', 'b', 'a'), 200)",
          "UPDATE d.t SET pad = NULL WHERE id = 5",
          "ANALYZE TABLE d.t",
          "TRUNCATE d.other");

  private static void run(Session session, String sql) {
    try (Result result = session.execute(sql)) {
      while (!result.columns().isEmpty() && result.next() != null) {}
    }
  }

  @Test
  void closingUnderRunningStatementsFailsThemCleanly(@TempDir Path directory) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    for (int round = 0; round < 5; round++) {
      List<Future<SqlException>> failures = new ArrayList<>();
      try (LocalDatabase database =
          LocalDatabase.open(
              directory,
              new StoreLimits(8 << 20, 64 << 10, 1 << 20, 64 << 10, 100),
              TestServer.DEFAULTS)) {
        if (round == 0) {
          fill(database.engine().openSession());
        }
        CountDownLatch started = new CountDownLatch(WORK.size());
        for (String sql : WORK) {
          Session session = database.engine().openSession();
          failures.add(threads.submit(() -> runUntilFailure(session, sql, started)));
        }
        started.await();
      }
      for (Future<SqlException> failure : failures) {
        assertThat(failure.get().code().number())
            .as("%s", failure.get())
            .isIn(INTERRUPTED, SHUTDOWN, STORAGE_ERROR);
      }
    }
    threads.shutdown();
  }

  private static void fill(Session session) {
    run(session, "CREATE DATABASE d");
    run(session, "CREATE TABLE d.other (id INT)");
    run(session, "CREATE TABLE d.t (id INT PRIMARY KEY, v INT, pad VARCHAR(200), KEY (v))");
    run(
        session,
        IntStream.range(0, 3000)
            .mapToObj(id -> "(" + id + "," + id + ",'')")
            .collect(Collectors.joining(",", "INSERT INTO d.t VALUES ", "")));
  }

  private static SqlException runUntilFailure(Session session, String sql, CountDownLatch started) {
    try (session) {
      try {
        run(session, sql);
      } finally {
        started.countDown();
      }
      while (true) {
        run(session, sql);
      }
    } catch (SqlException failure) {
      return failure;
    }
  }
}
