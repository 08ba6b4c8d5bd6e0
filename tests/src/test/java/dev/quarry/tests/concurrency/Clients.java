package dev.quarry.tests.concurrency;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.random.RandomGenerator;

/** Runs a workload's clients, each with a thread, a connection and a seed of its own. */
final class Clients {
  private static final int DEADLOCK = 1213;

  /** What one client does. */
  interface Work {
    void run(int client, Connection connection, RandomGenerator random) throws SQLException;
  }

  private Clients() {}

  static void run(TestServer server, String database, int count, Work work)
      throws InterruptedException, ExecutionException {
    List<Callable<Integer>> clients = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int client = i;
      clients.add(
          () -> {
            try (Connection connection =
                server.connect(
                    "useLocalSessionState=true", "useServerPrepStmts=" + (client % 2 == 0))) {
              Sql.run(connection, "USE " + database);
              work.run(client, connection, new SplittableRandom(client));
            }
            return client;
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Integer> outcome : threads.invokeAll(clients)) {
        outcome.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  /** Runs a transaction, and returns false if it was the victim of a deadlock. */
  static boolean commit(Connection connection, Sql.Action body) throws SQLException {
    try {
      Sql.run(connection, "BEGIN");
      body.run();
      Sql.run(connection, "COMMIT");
      return true;
    } catch (SQLException failure) {
      if (failure.getErrorCode() != DEADLOCK) {
        throw failure;
      }
      return false;
    }
  }
}
