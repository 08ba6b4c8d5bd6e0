package dev.quarry.benchmarks.harness;

import com.google.common.util.concurrent.Futures;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs the same work on many connections at once. */
public final class Connections {
  /** One connection's share, which returns how many operations it did. */
  public interface Work {
    long run(Connection connection) throws SQLException;
  }

  public record Outcome(long operations, double perSecond) {}

  private Connections() {}

  public static Outcome run(DatabaseServer server, int count, Work work) throws SQLException {
    return run(server, "", count, work);
  }

  /** With options for the driver. */
  public static Outcome run(DatabaseServer server, String options, int count, Work work)
      throws SQLException {
    List<Connection> connections = new ArrayList<>();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (int i = 0; i < count; i++) {
        connections.add(server.connectWith(options));
      }
      long start = System.nanoTime();
      List<Future<Long>> shares =
          connections.stream()
              .map(connection -> threads.submit(() -> work.run(connection)))
              .toList();
      long operations = shares.stream().mapToLong(Futures::getUnchecked).sum();
      return new Outcome(operations, operations * 1e9 / (System.nanoTime() - start));
    } finally {
      threads.shutdown();
      for (Connection connection : connections) {
        connection.close();
      }
    }
  }

  /** Returns the last column of the first row, if the statement is a query. */
  public static long execute(DatabaseServer server, String sql) throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return 0;
      }
      ResultSet result = statement.getResultSet();
      return result.next() ? result.getLong(result.getMetaData().getColumnCount()) : 0;
    }
  }
}
