package dev.quarry.benchmarks.tpch;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs each query on Quarry and on DuckDB in turn, and changes rows in both between the runs. */
@Command(
    name = "tpch",
    description = "TPC-H beside DuckDB, and its load beside MariaDB. Fails if an answer differs.")
public final class TpchBenchmark implements Callable<Integer> {
  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(names = "--scale", description = "The scale factor; 1 is 6 million line items.")
  double scale = 1;

  @Option(
      names = "--runs",
      description = "The warm runs after the first. Their median is reported.")
  int runs = 5;

  @Option(names = "--queries", split = ",", paramLabel = "N", description = "Only these queries.")
  List<Integer> numbers = IntStream.rangeClosed(1, TpchQuery.COUNT).boxed().toList();

  @Option(names = "--skip-mariadb", description = "Do not measure MariaDB's load.")
  boolean skipMariaDb;

  private int differences;

  /** The milliseconds that each run of one query took. */
  private record Timings(TpchQuery query, List<Double> quarry, List<Double> duckDb) {}

  @Override
  public Integer call() throws IOException, SQLException {
    List<Timings> timings = new ArrayList<>();
    for (int number : numbers) {
      timings.add(new Timings(TpchQuery.load(number), new ArrayList<>(), new ArrayList<>()));
    }
    Report loads = new Report("load", "seconds", "Quarry's ratio to it");
    try (WorkDirectory directory = work) {
      System.err.println("Generating the data");
      TpchData data = TpchData.generate(directory.path(), scale);
      double quarrySeconds;
      try (DatabaseServer server = DatabaseServer.quarry(directory.path());
          Connection quarry = server.connect();
          Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
        System.err.println("Loading Quarry and DuckDB");
        quarrySeconds = data.loadIntoServer(quarry);
        double duckDbSeconds = data.loadIntoDuckDb(duckDb);
        loads.add("Quarry", quarrySeconds, Double.NaN);
        loads.add("DuckDB, in memory", duckDbSeconds, quarrySeconds / duckDbSeconds);
        measure(timings, quarry, duckDb);
      }
      printTimings(timings);
      if (!skipMariaDb) {
        double seconds = loadMariaDb(data, directory.path());
        loads.add("MariaDB", seconds, quarrySeconds / seconds);
      }
    }
    loads.print();
    System.out.printf(
        "%n%s%n",
        differences == 0
            ? "All answers equal DuckDB's."
            : differences + " answers DIFFER from DuckDB's.");
    return differences == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private double loadMariaDb(TpchData data, Path directory) throws IOException, SQLException {
    System.err.println("Loading MariaDB");

    try (DatabaseServer server = DatabaseServer.mariaDb(directory, data.bufferPoolMegabytes());
        Connection connection = server.connect()) {
      return data.loadIntoServer(connection);
    }
  }

  private void measure(List<Timings> timings, Connection quarry, Connection duckDb)
      throws SQLException {
    for (Timings timing : timings) {
      for (String sql : timing.query.setUp()) {
        update(quarry, sql);
        update(duckDb, sql);
      }
    }
    for (int run = 0; run <= runs; run++) {
      if (run > 0) {
        change(run, quarry, duckDb);
      }
      System.err.print("Run " + run + ", in ms:");
      for (Timings timing : timings) {
        Answer actual = Answer.of(quarry, timing.query.sql());
        Answer expected = Answer.of(duckDb, timing.query.sql());
        timing.quarry.add(actual.milliseconds());
        timing.duckDb.add(expected.milliseconds());
        String name = "Q" + timing.query.number();
        System.err.printf(" %s=%.0f", name, actual.milliseconds());
        actual
            .differenceFrom(expected)
            .ifPresent(difference -> differs(name + " gave " + difference));
      }
      System.err.println();
    }
  }

  private void change(int run, Connection quarry, Connection duckDb) throws SQLException {
    for (String sql : Changes.before(run, scale)) {
      int actual = update(quarry, sql);
      int expected = update(duckDb, sql);
      if (actual != expected) {
        differs(
            sql.substring(0, sql.indexOf(" WHERE")) + " met " + actual + " rows, not " + expected);
      }
    }
  }

  private void differs(String how) {
    differences++;
    System.err.printf("%nWRONG: %s%n", how);
  }

  private static int update(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  private static void printTimings(List<Timings> timings) {
    Report report =
        new Report(
            "query",
            "Quarry first ms",
            "DuckDB first ms",
            "first ratio",
            "Quarry warm ms",
            "DuckDB warm ms",
            "warm ratio");
    List<double[]> figures = new ArrayList<>();
    for (Timings timing : timings) {
      double first = timing.quarry.get(0);
      double peerFirst = timing.duckDb.get(0);
      double warm = warm(timing.quarry);
      double peerWarm = warm(timing.duckDb);
      double[] row = {first, peerFirst, first / peerFirst, warm, peerWarm, warm / peerWarm};
      report.add("Q" + timing.query.number(), row);
      figures.add(row);
    }
    report.add("geometric mean", Report.geometricMeans(figures));
    report.print();
  }

  private static double warm(List<Double> times) {
    return times.size() == 1
        ? Double.NaN
        : Quantiles.median().compute(times.subList(1, times.size()));
  }
}
