package dev.quarry.tests.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.nio.file.Path;
import java.sql.Connection;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each transaction takes some other lock, reads a counter with a plain SELECT, and writes it back
 * one higher. That loses an update if the lock is free before plain reads can see the commit of its
 * last holder.
 */
class GuardedCounterTest {
  private static final int CLIENTS = 6;
  private static final int INCREMENTS = 200;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      REPEATABLE READ | SELECT id FROM guard WHERE id = 1 FOR UPDATE | COMMIT
      READ COMMITTED  | SELECT id FROM guard WHERE id = 1 FOR UPDATE | COMMIT
      REPEATABLE READ | UPDATE guard SET turns = turns + 1           | COMMIT
      REPEATABLE READ | LOCK TABLES counter WRITE                    | UNLOCK TABLES
      """)
  void noIncrementIsLost(String level, String lock, String unlock, @TempDir Path directory)
      throws Exception {
    try (TestServer server = new TestServer(directory, TestServer.DEFAULTS);
        Connection owner = server.connect()) {
      Sql.useFreshDatabase(owner, "guarded");
      Sql.run(
          owner,
          "CREATE TABLE guard (id INT PRIMARY KEY, turns INT)",
          "INSERT INTO guard VALUES (1, 0)",
          "CREATE TABLE counter (id INT PRIMARY KEY, n INT)",
          "INSERT INTO counter VALUES (1, 0)");
      Clients.run(
          server,
          "guarded",
          CLIENTS,
          (client, connection, random) -> {
            Sql.run(
                connection,
                "SET SESSION TRANSACTION ISOLATION LEVEL " + level,
                "SET autocommit = 0");
            for (int i = 0; i < INCREMENTS; i++) {
              Sql.run(connection, lock);
              int seen =
                  Integer.parseInt(
                      Sql.query(connection, "SELECT n FROM counter WHERE id = 1").get(0));
              Sql.run(connection, "UPDATE counter SET n = " + (seen + 1) + " WHERE id = 1", unlock);
            }
          });
      assertThat(Sql.query(owner, "SELECT n FROM counter"))
          .containsExactly(String.valueOf(CLIENTS * INCREMENTS));
    }
  }
}
