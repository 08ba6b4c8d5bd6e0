package dev.quarry.benchmarks.embedded;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.Report;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * Batched inserts, concurrent updates and point reads. The libraries take turns, round by round.
 */
final class ShortStatements {
  private static final int ROWS = 200_000;
  private static final int BATCH = 1000;
  private static final int WRITERS = 8;
  private static final int ROUNDS = 3;

  private final double seconds;

  ShortStatements(double seconds) {
    this.seconds = seconds;
  }

  void measure(List<Library> libraries, Path files) throws Exception {
    Map<Library, List<double[]>> rates = new EnumMap<>(Library.class);
    // The first round warms the JVM up.
    for (int round = 0; round <= ROUNDS; round++) {
      for (Library library : libraries) {
        double[] measured = round(library, files.resolve("round" + round));
        if (round > 0) {
          rates.computeIfAbsent(library, unseen -> new ArrayList<>()).add(measured);
        }
      }
    }
    Report report =
        new Report("per second", "batched inserts", "concurrent updates", "point reads");
    rates.forEach(
        (library, rounds) ->
            report.add(
                library.name(),
                IntStream.range(0, 3)
                    .mapToDouble(
                        i ->
                            Quantiles.median()
                                .compute(rounds.stream().map(round -> round[i]).toList()))
                    .toArray()));
    report.print();
  }

  private double[] round(Library library, Path files) throws Exception {
    try (Connection connection = library.connect(files)) {
      Library.run(
          connection,
          "CREATE TABLE account (id INTEGER PRIMARY KEY, branch INT, name VARCHAR(40), balance BIGINT)");
      return new double[] {
        insert(connection), update(library, files, connection), read(connection)
      };
    }
  }

  private static double insert(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    long start = System.nanoTime();
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO account VALUES (?, ?, ?, ?)")) {
      for (int id = 1; id <= ROWS; id++) {
        insert.setInt(1, id);
        insert.setInt(2, id % 100);
        insert.setString(3, "the customer with number " + id);
        insert.setLong(4, 0);
        insert.addBatch();
        if (id % BATCH == 0) {
          insert.executeBatch();
          connection.commit();
        }
      }
    }
    double rate = ROWS * 1e9 / (System.nanoTime() - start);
    connection.setAutoCommit(true);
    return rate;
  }

  /** Each update commits by itself. None may be lost. */
  private double update(Library library, Path files, Connection connection) throws Exception {
    Callable<Long> writer =
        () -> {
          try (Connection own = library.connect(files);
              PreparedStatement update =
                  own.prepareStatement("UPDATE account SET balance = balance + 1 WHERE id = ?")) {
            return repeat(update, update::executeUpdate);
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
    long start = System.nanoTime();
    long updates = 0;
    try {
      for (Future<Long> count : threads.invokeAll(Collections.nCopies(WRITERS, writer))) {
        updates += count.get();
      }
    } finally {
      threads.shutdown();
    }
    double rate = updates * 1e9 / (System.nanoTime() - start);
    try (Statement statement = connection.createStatement();
        ResultSet sum = statement.executeQuery("SELECT SUM(balance) FROM account")) {
      if (!sum.next() || sum.getLong(1) != updates) {
        throw new IllegalStateException(library + " has lost updates");
      }
    }
    return rate;
  }

  private double read(Connection connection) throws Exception {
    try (PreparedStatement select =
        connection.prepareStatement("SELECT name, balance FROM account WHERE id = ?")) {
      long reads =
          repeat(
              select,
              () -> {
                try (ResultSet row = select.executeQuery()) {
                  if (!row.next() || row.getString(1).isEmpty() || row.getLong(2) < 0) {
                    throw new IllegalStateException("A row is missing");
                  }
                  return row;
                }
              });
      return reads / seconds;
    }
  }

  /** Runs a statement on random rows until the time is up, and returns how often. */
  private long repeat(PreparedStatement statement, Callable<?> execution) throws Exception {
    long end = System.nanoTime() + (long) (seconds * 1e9);
    long count = 0;
    for (; System.nanoTime() - end < 0; count++) {
      statement.setInt(1, 1 + ThreadLocalRandom.current().nextInt(ROWS));
      execution.call();
    }
    return count;
  }
}
