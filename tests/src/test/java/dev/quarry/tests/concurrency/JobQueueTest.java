package dev.quarry.tests.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Jobs arrive anywhere in the order, also among the deleted ones that scans have learnt to pass
 * over.
 */
class JobQueueTest {
  private static final int WORKERS = 6;
  private static final int JOBS = 200;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED",
        "WHERE due >= 0 ORDER BY due LIMIT 1 FOR UPDATE SKIP LOCKED",
        "ORDER BY id LIMIT 1 FOR UPDATE"
      })
  void eachJobIsHandedOutOnce(String claim, @TempDir Path directory) throws Exception {
    try (TestServer server = new TestServer(directory, TestServer.DEFAULTS);
        Connection owner = server.connect()) {
      Sql.useFreshDatabase(owner, "queue");
      Sql.run(owner, "CREATE TABLE job (id INT PRIMARY KEY, due INT, KEY (due))");
      Queue<String> added = new ConcurrentLinkedQueue<>();
      Queue<String> done = new ConcurrentLinkedQueue<>();
      Clients.run(
          server,
          "queue",
          WORKERS,
          (worker, connection, random) -> {
            for (int i = 0; i < JOBS; i++) {
              int id = (random.nextInt(100) * JOBS + i) * WORKERS + worker;
              if (Clients.commit(
                  connection,
                  () ->
                      Sql.update(
                          connection, "INSERT INTO job VALUES (?, ?)", id, random.nextInt(100)))) {
                added.add(String.valueOf(id));
              }
              List<String> taken = new ArrayList<>();
              if (Clients.commit(
                  connection,
                  () -> {
                    taken.addAll(Sql.query(connection, "SELECT id FROM job " + claim));
                    for (String job : taken) {
                      assertThat(Sql.update(connection, "DELETE FROM job WHERE id = " + job))
                          .isOne();
                    }
                  })) {
                done.addAll(taken);
              }
            }
          });
      assertThat(done).isNotEmpty();
      done.addAll(Sql.query(owner, "SELECT id FROM job " + claim.replace("LIMIT 1", "")));
      assertThat(done.stream().sorted())
          .containsExactlyElementsOf(added.stream().sorted().toList());
    }
  }
}
