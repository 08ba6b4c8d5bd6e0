package dev.quarry.benchmarks.reports;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/**
 * Quarry and DuckDB with the same tables. Each query runs on both in turn, and rows change between
 * the runs.
 */
public final class Comparison implements AutoCloseable {
  private final DatabaseServer server;
  private final @Nullable Connection duckDb;
  private Connection quarry;
  private final Report loads = new Report("load", "seconds", "Quarry's ratio to it");
  private double loadSeconds;
  private int differences;

  /** The milliseconds that each run of one query took. */
  private record Timings(ReportQuery query, List<Double> quarry, List<Double> duckDb) {}

  /** Takes over the server. */
  public Comparison(DatabaseServer server) throws SQLException {
    this(server, true);
  }

  /** Without DuckDB, no answer is checked. */
  Comparison(DatabaseServer server, boolean withDuckDb) throws SQLException {
    this.server = server;
    quarry = server.connect();
    duckDb = withDuckDb ? DriverManager.getConnection("jdbc:duckdb:") : null;
    if (duckDb != null) {
      update(duckDb, "SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
    }
  }

  public DatabaseServer server() {
    return server;
  }

  public void load(TableFiles files) throws SQLException {
    System.err.println(duckDb == null ? "Loading Quarry" : "Loading Quarry and DuckDB");
    loadPeer(files, files.loadIntoServer(quarry));
  }

  /** The same, with a transaction for each so many rows. */
  public void load(TableFiles files, int batchRows) throws IOException, SQLException {
    System.err.println("Loading Quarry in batches, and DuckDB");
    loadPeer(files, files.loadIntoServer(quarry, batchRows));
  }

  private void loadPeer(TableFiles files, double quarrySeconds) throws SQLException {
    loadSeconds = quarrySeconds;
    loads.add("Quarry", loadSeconds, Double.NaN);
    if (duckDb != null) {
      addLoad("DuckDB, in memory", files.loadIntoDuckDb(duckDb));
    }
  }

  /** Notes what the same load took a peer. */
  public void addLoad(String peer, double seconds) {
    loads.add(peer, seconds, loadSeconds / seconds);
  }

  /**
   * Prints the times of a first run and of some warm ones.
   *
   * @param changes gives the writes to make before the warm run of that number
   */
  public void measure(List<ReportQuery> queries, int runs, IntFunction<List<String>> changes)
      throws SQLException {
    List<Timings> timings = new ArrayList<>();
    for (ReportQuery query : queries) {
      timings.add(new Timings(query, new ArrayList<>(), new ArrayList<>()));
      change(query.setUp(), false);
    }
    for (int run = 0; run <= runs; run++) {
      change(run == 0 ? List.of() : changes.apply(run), true);
      System.err.print("Run " + run + ", in ms:");
      for (Timings timing : timings) {
        Answer actual = Answer.of(quarry, timing.query.sql());

        timing.quarry.add(actual.milliseconds());
        timing.duckDb.add(check(timing.query, actual));
        System.err.printf(" %s=%.0f", timing.query.name(), actual.milliseconds());
      }
      System.err.println();
    }
    print(timings);
  }

  /** Runs a query on both, only for its answer. */
  public void check(ReportQuery query) throws SQLException {
    check(query, Answer.of(quarry, query.sql()));
  }

  /** Compares an answer with DuckDB's, and returns the milliseconds of that. */
  private double check(ReportQuery query, Answer actual) throws SQLException {
    if (duckDb == null) {
      return Double.NaN;
    }
    Answer expected = Answer.of(duckDb, query.sql());
    actual
        .differenceFrom(expected)
        .ifPresent(difference -> differs(query.name() + " gave " + difference));
    return expected.milliseconds();
  }

  /** Prints the times of one run after a clean restart of Quarry. */
  public void measureAfterRestart(List<ReportQuery> queries) throws IOException, SQLException {
    quarry.close();
    long start = System.nanoTime();
    server.restart();
    quarry = server.connect();
    System.out.printf(
        "%nQuarry has stopped and started in %.1f s.%n", (System.nanoTime() - start) / 1e9);
    Report report = new Report("query", "Quarry after a restart ms", "DuckDB ms", "ratio");
    List<double[]> figures = new ArrayList<>();
    for (ReportQuery query : queries) {
      Answer actual = Answer.of(quarry, query.sql());
      double peer = check(query, actual);
      double[] row = {actual.milliseconds(), peer, actual.milliseconds() / peer};
      report.add(query.name(), row);
      figures.add(row);
    }
    report.add("geometric mean", Report.geometricMeans(figures));
    report.print();
  }

  /** Makes in DuckDB the writes that only Quarry has seen. */
  public void repeatInDuckDb(List<String> writes) throws SQLException {
    for (int i = 0; duckDb != null && i < writes.size(); i++) {
      update(duckDb, writes.get(i));
    }
  }

  public void setInQuarry(String assignment) throws SQLException {
    update(quarry, "SET " + assignment);
  }

  /** Quarry's median milliseconds for each query, whatever it answers. */
  public double[] timeQuarry(List<ReportQuery> queries, int runs) throws SQLException {
    double[][] times = new double[queries.size()][runs];
    for (int run = 0; run < runs; run++) {
      for (int query = 0; query < times.length; query++) {
        times[query][run] = Answer.of(quarry, queries.get(query).sql()).milliseconds();
      }
    }
    return Arrays.stream(times).mapToDouble(Quantiles.median()::compute).toArray();
  }

  private void change(List<String> statements, boolean countsRows) throws SQLException {
    for (String sql : statements) {
      int actual = update(quarry, sql);
      int expected = duckDb == null ? actual : update(duckDb, sql);
      if (countsRows && actual != expected) {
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

  private static void print(List<Timings> timings) {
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
      report.add(timing.query.name(), row);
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

  /** Prints the loads and whether all answers were right, and returns the exit code for that. */
  public int conclude() {
    loads.print();
    System.out.printf(
        "%n%s%n",
        duckDb == null
            ? "No answer was checked."
            : differences == 0
                ? "All answers equal DuckDB's."
                : differences + " answers DIFFER from DuckDB's.");
    return differences == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  @Override
  public void close() throws IOException, SQLException {
    Connection own = quarry;
    try (server;
        own;
        duckDb) {
      System.err.println("Stopping Quarry and DuckDB");
    }
  }
}
