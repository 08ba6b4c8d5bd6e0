package dev.quarry.benchmarks.sysbench;

import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Programs;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Warms both servers up on each workload, and then measures them in turn. */
@Command(name = "sysbench", description = "The OLTP workloads of sysbench beside MariaDB.")
public final class SysbenchBenchmark implements Callable<Integer> {
  /** About twice what InnoDB needs for a row and its index entry. */
  private static final int BUFFER_POOL_BYTES_PER_ROW = 500;

  /** For the rows that the workloads insert. */
  private static final int SPARE_BUFFER_POOL_MEGABYTES = 1024;

  /** The workloads that leave the number of rows as it is. */
  private static final Pattern KEEPS_ROWS =
      Pattern.compile("oltp_(point_select|read_only|read_write|write_only|update_.*)");

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      description = "Only these workloads.")
  List<String> workloads =
      List.of(
          "oltp_point_select",
          "oltp_read_only",
          "oltp_read_write",
          "oltp_write_only",
          "oltp_update_index",
          "oltp_insert");

  @Option(names = "--tables", description = "The number of tables.")
  int tables = 4;

  @Option(names = "--rows", description = "The rows of each table.")
  int rows = 250_000;

  @Option(names = "--threads", description = "The number of clients.")
  int threads = 16;

  @Option(names = "--seconds", description = "The length of a run.")
  int seconds = 10;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "The length of the run that is not measured.")
  int warmUpSeconds = 10;

  @Option(names = "--runs", description = "The runs on each server. Their median is reported.")
  int runs = 3;

  @Option(names = "--text", description = "Send statements as text, not prepared.")
  boolean text;

  @Override
  public Integer call() throws IOException, SQLException {
    Report report =
        new Report(
            "workload",
            "Quarry per s",
            "MariaDB per s",
            "throughput ratio",
            "Quarry p99 ms",
            "MariaDB p99 ms",
            "Quarry CPU us",
            "MariaDB CPU us",
            "CPU ratio");
    List<double[]> figures = new ArrayList<>();
    long bufferPool =
        SPARE_BUFFER_POOL_MEGABYTES + (((long) tables * rows * BUFFER_POOL_BYTES_PER_ROW) >> 20);
    try (WorkDirectory directory = work;
        DatabaseServer quarry = DatabaseServer.quarry(directory.path());
        DatabaseServer mariaDb = DatabaseServer.mariaDb(directory.path(), bufferPool)) {
      for (DatabaseServer server : List.of(quarry, mariaDb)) {
        System.err.println("Loading " + server.name());
        sysbench(server, "oltp_read_write", "prepare", 0);
      }
      for (String workload : workloads) {
        long before = countRows(quarry);
        double[] row = compare(workload, quarry, mariaDb);
        long after = countRows(quarry);
        if (KEEPS_ROWS.matcher(workload).matches() ? after != before : after == before) {
          System.err.printf("WRONG: %s left %d of %d rows%n", workload, after, before);
          return ExitCode.SOFTWARE;
        }
        report.add(workload, row);
        figures.add(row);
      }
    }
    report.add("geometric mean", Report.geometricMeans(figures));
    report.print();
    return ExitCode.OK;
  }

  private double[] compare(String workload, DatabaseServer quarry, DatabaseServer mariaDb)
      throws IOException {
    if (warmUpSeconds > 0) {
      sysbench(mariaDb, workload, "run", warmUpSeconds);
      sysbench(quarry, workload, "run", warmUpSeconds);
    }
    List<Measurement> ours = new ArrayList<>();
    List<Measurement> theirs = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      theirs.add(measure(mariaDb, workload));
      ours.add(measure(quarry, workload));
    }
    Measurement our = Measurement.median(ours);
    Measurement their = Measurement.median(theirs);
    return new double[] {
      our.perSecond(),
      their.perSecond(),
      our.perSecond() / their.perSecond(),
      our.p99Milliseconds(),
      their.p99Milliseconds(),
      our.cpuMicroseconds(),
      their.cpuMicroseconds(),
      our.cpuMicroseconds() / their.cpuMicroseconds()
    };
  }

  private Measurement measure(DatabaseServer server, String workload) throws IOException {
    Duration before = server.cpuTime();
    String output = sysbench(server, workload, "run", seconds);
    Measurement result = Measurement.of(output, server.cpuTime().minus(before));
    System.err.printf("%s on %s: %.0f per second%n", workload, server.name(), result.perSecond());
    return result;
  }

  private String sysbench(DatabaseServer server, String workload, String action, int duration)
      throws IOException {
    return Programs.run(
        List.of(
            "sysbench",
            workload,
            "--db-driver=mysql",
            "--mysql-host=" + DatabaseServer.HOST,
            "--mysql-port=" + server.port(),
            "--mysql-user=" + DatabaseServer.USER,
            "--mysql-db=" + DatabaseServer.DATABASE,
            "--db-ps-mode=" + (text ? "disable" : "auto"),
            "--tables=" + tables,
            "--table-size=" + rows,
            "--threads=" + threads,
            "--time=" + duration,
            "--percentile=99",
            action));
  }

  /**
   * A locking read, because a plain one would start a column copy that later writes must keep up.
   */
  private long countRows(DatabaseServer server) throws SQLException {
    long count = 0;
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      for (int table = 1; table <= tables; table++) {
        try (ResultSet result =
            statement.executeQuery("SELECT COUNT(*) FROM sbtest" + table + " FOR SHARE")) {
          result.next();
          count += result.getLong(1);
        }
      }
    }
    return count;
  }
}
