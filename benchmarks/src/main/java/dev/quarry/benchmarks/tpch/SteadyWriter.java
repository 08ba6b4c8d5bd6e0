package dev.quarry.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.RateLimiter;
import dev.quarry.benchmarks.harness.DatabaseServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;

/**
 * Updates orders and their line items at a steady rate, one order to a commit, until it is stopped.
 */
final class SteadyWriter {
  private final FutureTask<Double> task;
  private final List<String> statements = new ArrayList<>();
  private volatile boolean stopped;

  SteadyWriter(DatabaseServer server, double scale, double rowsPerSecond) {
    task = new FutureTask<>(() -> write(server, scale, RateLimiter.create(rowsPerSecond)));
  }

  void start() {
    new Thread(task).start();
  }

  /** Returns the rows a second that it has updated. */
  double stop() {
    stopped = true;
    return requireNonNull(Futures.getUnchecked(task));
  }

  /** What it has run, once it has stopped. */
  List<String> statements() {
    return statements;
  }

  private double write(DatabaseServer server, double scale, RateLimiter limiter)
      throws SQLException {
    SplittableRandom random = new SplittableRandom(1);
    long rows = 0;
    long start = System.nanoTime();
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      while (!stopped) {
        // The order keys in use are the first seven after each multiple of 32.
        long order = random.nextLong((long) (6_000_000 * scale) / 32) * 32 + 1 + random.nextInt(7);
        String sql =
            random.nextBoolean()
                ? "UPDATE orders SET o_totalprice = o_totalprice + 1 WHERE o_orderkey = " + order
                : "UPDATE lineitem SET l_extendedprice = l_extendedprice + 1 WHERE l_orderkey = "
                    + order;
        int updated = statement.executeUpdate(sql);
        statements.add(sql);
        rows += updated;
        limiter.acquire(Math.max(1, updated));
      }
    }
    return rows / ((System.nanoTime() - start) / 1e9);
  }
}
