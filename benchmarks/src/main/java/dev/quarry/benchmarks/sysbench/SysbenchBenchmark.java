package dev.quarry.benchmarks.sysbench;

import com.google.common.collect.Maps;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Measurement;
import dev.quarry.benchmarks.harness.RatioChart;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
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

  /** Its block cache and page cache then take 109 MB together. */
  private static final String SMALL_HEAP = "-Xmx512m";

  private static final int SMALL_BUFFER_POOL_MEGABYTES = 128;

  @Mixin WorkDirectory work = new WorkDirectory();
  @Mixin Sysbench sysbench = new Sysbench();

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

  @Option(
      names = "--small-caches",
      description =
          "Give both servers caches of about 128 MB, a tenth of 4 tables of 1,400,000 rows.")
  boolean smallCaches;

  @Option(names = "--runs", description = "The runs on each server. Their median is reported.")
  int runs = 3;

  @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the result, as SVG.")
  @Nullable Path chart;

  @Override
  public Integer call() throws IOException, SQLException {
    Report report = Measurement.newReport();
    List<double[]> figures = new ArrayList<>();
    long bufferPool =
        smallCaches
            ? SMALL_BUFFER_POOL_MEGABYTES
            : SPARE_BUFFER_POOL_MEGABYTES
                + (((long) sysbench.tables * sysbench.rows * BUFFER_POOL_BYTES_PER_ROW) >> 20);
    try (WorkDirectory directory = work;
        DatabaseServer quarry =
            DatabaseServer.quarry(smallCaches ? SMALL_HEAP : "", directory.path());
        DatabaseServer mariaDb = DatabaseServer.mariaDb(directory.path(), bufferPool)) {
      for (DatabaseServer server : List.of(quarry, mariaDb)) {
        sysbench.load(server);
      }
      long before = countRows(quarry);
      for (String workload : workloads) {
        double[] row = compare(workload, quarry, mariaDb);
        long after = countRows(quarry);
        if (KEEPS_ROWS.matcher(workload).matches() ? after != before : after == before) {
          System.err.printf("WRONG: %s left %d of %d rows%n", workload, after, before);
          return ExitCode.SOFTWARE;
        }
        before = after;
        report.add(workload, row);
        figures.add(row);
      }
    }
    report.add("geometric mean", Report.geometricMeans(figures));
    report.print();
    if (chart != null) {
      RatioChart.draw(
          chart,
          "sysbench: transactions per second of server CPU, as a multiple of MariaDB's",
          "MariaDB",
          Maps.transformValues(report.column("CPU ratio"), ratio -> 1 / ratio));
    }
    return ExitCode.OK;
  }

  private double[] compare(String workload, DatabaseServer quarry, DatabaseServer mariaDb)
      throws IOException {
    sysbench.warmUp(mariaDb, workload);
    sysbench.warmUp(quarry, workload);
    List<Measurement> ours = new ArrayList<>();
    List<Measurement> theirs = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      theirs.add(sysbench.measure(mariaDb, workload));
      ours.add(sysbench.measure(quarry, workload));
    }
    return Measurement.beside(ours, theirs);
  }

  /**
   * A locking read, because a plain one would start a column copy that later writes must keep up.
   */
  private long countRows(DatabaseServer server) throws SQLException {
    long count = 0;
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      for (int table = 1; table <= sysbench.tables; table++) {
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
