package dev.quarry.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.Futures;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import dev.quarry.benchmarks.reports.TableFiles;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times schema changes on one server, and then on the other. */
@Command(
    name = "schema",
    description =
        "Indexes on TPC-H's lineitem under a writer, and many small tables, beside MariaDB.")
public final class SchemaBenchmark implements Callable<Integer> {
  private static final List<String> INDEXED =
      List.of("l_shipdate", "l_partkey, l_suppkey", "l_comment");
  private static final int TABLES = 1000;
  private static final int WRITER_PAUSE_MILLISECONDS = 2;

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(names = "--scale", description = "The scale factor; 1 is 6 million line items.")
  double scale = 1;

  @Option(names = "--runs", description = "The runs of each change. Their median is reported.")
  int runs = 3;

  private interface Change {
    void run() throws SQLException;
  }

  /** The median seconds of a change, and the longest that a write took during any of its runs. */
  private record Timing(double seconds, double stallMilliseconds) {}

  @Override
  public Integer call() throws IOException, SQLException {
    Map<String, Timing> ours;
    Map<String, Timing> theirs;
    try (WorkDirectory directory = work) {
      TableFiles data = TpchData.generate(directory.path(), scale);
      try (DatabaseServer server = DatabaseServer.quarry(directory.path())) {
        ours = measure(server, data);
      }
      try (DatabaseServer server =
          DatabaseServer.mariaDb(directory.path(), TpchData.bufferPoolMegabytes(scale))) {
        theirs = measure(server, data);
      }
    }
    Report report =
        new Report(
            "change", "Quarry s", "MariaDB s", "ratio", "Quarry's slowest write ms", "MariaDB's");
    ours.forEach(
        (change, our) -> {
          Timing their = requireNonNull(theirs.get(change));
          report.add(
              change,
              our.seconds,
              their.seconds,
              our.seconds / their.seconds,
              our.stallMilliseconds,
              their.stallMilliseconds);
        });
    report.print();
    return ExitCode.OK;
  }

  private Map<String, Timing> measure(DatabaseServer server, TableFiles data)
      throws IOException, SQLException {
    System.err.println("Measuring " + server.name());
    Map<String, Timing> timings = new LinkedHashMap<>();
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      data.loadIntoServer(connection);
      // Otherwise the statistics of the load would be gathered during the first change.
      statement.execute("ANALYZE TABLE lineitem, orders");
      for (String columns : INDEXED) {
        timings.put(
            "index on " + columns,
            underWriter(
                server,
                () -> statement.execute("CREATE INDEX built ON lineitem (" + columns + ")"),
                () -> statement.execute("DROP INDEX built ON lineitem")));
      }
      timings.put(
          "rewrite of orders",
          underWriter(server, () -> statement.execute("ALTER TABLE orders FORCE"), () -> {}));
      timings.put(
          "create and drop " + TABLES + " tables",
          new Timing(median(() -> createAndDrop(statement), () -> {}), Double.NaN));
    }
    return timings;
  }

  private static void createAndDrop(Statement statement) throws SQLException {
    for (int i = 0; i < TABLES; i++) {
      statement.execute(
          "CREATE TABLE small"
              + i
              + " (id INT PRIMARY KEY AUTO_INCREMENT, name VARCHAR(40), made DATETIME, KEY (name))");
    }
    for (int i = 0; i < TABLES; i++) {
      statement.execute("DROP TABLE small" + i);
    }
  }

  private double median(Change change, Change undo) throws SQLException {
    double[] seconds = new double[runs];
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      change.run();
      seconds[run] = (System.nanoTime() - start) / 1e9;
      undo.run();
    }
    return Quantiles.median().compute(seconds);
  }

  private Timing underWriter(DatabaseServer server, Change change, Change undo)
      throws SQLException {
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<Double> writer = new FutureTask<>(() -> write(server, done));
    new Thread(writer).start();
    double seconds;
    try {
      seconds = median(change, undo);
    } finally {
      done.set(true);
    }
    return new Timing(seconds, requireNonNull(Futures.getUnchecked(writer)));
  }

  /** Changes indexed values all over both tables, and returns its slowest write in milliseconds. */
  private double write(DatabaseServer server, AtomicBoolean done)
      throws SQLException, InterruptedException {
    SplittableRandom random = new SplittableRandom(1);
    long slowest = 0;
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      while (!done.get()) {
        // The order keys in use are the first seven after each multiple of 32.
        long order = random.nextLong((long) (6_000_000 * scale) / 32) * 32 + 1;
        long start = System.nanoTime();
        statement.execute(
            random.nextBoolean()
                ? "UPDATE orders SET o_totalprice = o_totalprice + 1 WHERE o_orderkey = " + order
                : "UPDATE lineitem SET l_shipdate = l_shipdate + INTERVAL 1 DAY, l_partkey = l_partkey + 1, l_comment = REVERSE(l_comment) WHERE l_orderkey = "
                    + order);
        slowest = Math.max(slowest, System.nanoTime() - start);
        Thread.sleep(WRITER_PAUSE_MILLISECONDS);
      }
    }
    return slowest / 1e6;
  }
}
