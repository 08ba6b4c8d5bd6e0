package dev.quarry.benchmarks.files;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Times one system after another. All must give the same answer, from the file and from the
 * imported table.
 */
@Command(
    name = "files",
    description = "Importing a CSV file beside MariaDB, and a query on it beside DuckDB.")
public final class FileBenchmark implements Callable<Integer> {
  private static final int BUFFER_POOL_MEGABYTES = 2048;
  private static final String QUERY =
      "SELECT returnflag, linestatus, COUNT(*), SUM(quantity), ROUND(AVG(extendedprice)), MAX(receiptdate) FROM %s WHERE shipdate <= DATE '1998-09-02' GROUP BY 1, 2 ORDER BY 1, 2";

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(names = "--megabytes", description = "The size of the file.")
  int megabytes = 1000;

  @Option(names = "--runs", description = "The runs of the query, of which the median is reported.")
  int runs = 3;

  private final Set<List<String>> answers = new HashSet<>();

  private record Timing(double seconds, double cpuSeconds) {}

  private interface Step {
    void run() throws SQLException;
  }

  @Override
  public Integer call() throws IOException, SQLException {
    try (WorkDirectory directory = work) {
      Path file = LineItemFile.generate(directory.path(), megabytes);
      Timing ourImport;
      Timing ourQuery;
      Timing theirImport;
      Timing theirQuery;
      try (DatabaseServer server =
              DatabaseServer.quarry(
                  "-Xmx512m", directory.path(), "--secure-file-priv=" + directory.path());
          Connection connection = server.connect();
          Statement sql = connection.createStatement()) {
        ourImport =
            time(
                1,
                server::cpuTime,
                () -> sql.execute("CREATE TABLE lineitem AS SELECT * FROM FILE('" + file + "')"));
        query(sql, "lineitem");
        ourQuery = time(runs, server::cpuTime, () -> query(sql, "FILE('" + file + "')"));
      }
      try (DatabaseServer server = DatabaseServer.mariaDb(directory.path(), BUFFER_POOL_MEGABYTES);
          Connection connection = server.connect();
          Statement sql = connection.createStatement()) {
        sql.execute("CREATE TABLE lineitem (" + String.join(", ", LineItemFile.COLUMNS) + ")");
        theirImport =
            time(
                1,
                server::cpuTime,
                () ->
                    sql.execute(
                        "LOAD DATA INFILE '"
                            + file
                            + "' INTO TABLE lineitem FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"' IGNORE 1 LINES"));
        query(sql, "lineitem");
      }
      try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
          Statement sql = connection.createStatement()) {
        theirQuery =
            time(
                runs,
                () -> ProcessHandle.current().info().totalCpuDuration().orElseThrow(),
                () -> query(sql, "read_csv('" + file + "')"));
      }
      if (answers.size() != 1) {
        System.err.println("The answers differ: " + answers);
        return ExitCode.SOFTWARE;
      }
      Report report =
          new Report("step", "Quarry s", "peer s", "ratio", "Quarry CPU s", "peer CPU s");
      add(report, "import, beside MariaDB", ourImport, theirImport);
      add(report, "query, beside DuckDB", ourQuery, theirQuery);
      report.print();
    }
    return ExitCode.OK;
  }

  private static void add(Report report, String step, Timing ours, Timing theirs) {
    report.add(
        step,
        ours.seconds,
        theirs.seconds,
        ours.seconds / theirs.seconds,
        ours.cpuSeconds,
        theirs.cpuSeconds);
  }

  private static Timing time(int count, Supplier<Duration> cpuTime, Step step) throws SQLException {
    double[] seconds = new double[count];
    double[] cpuSeconds = new double[count];
    for (int run = 0; run < count; run++) {
      Duration cpuBefore = cpuTime.get();
      long start = System.nanoTime();
      step.run();
      seconds[run] = (System.nanoTime() - start) / 1e9;
      cpuSeconds[run] = cpuTime.get().minus(cpuBefore).toMillis() / 1e3;
    }
    return new Timing(Quantiles.median().compute(seconds), Quantiles.median().compute(cpuSeconds));
  }

  private void query(Statement sql, String table) throws SQLException {
    List<String> cells = new ArrayList<>();
    try (ResultSet rows = sql.executeQuery(QUERY.formatted(table))) {
      while (rows.next()) {
        // DuckDB reads the prices as doubles.
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          cells.add(rows.getString(i).replaceFirst("\\.0$", ""));
        }
      }
    }
    answers.add(cells);
  }
}
