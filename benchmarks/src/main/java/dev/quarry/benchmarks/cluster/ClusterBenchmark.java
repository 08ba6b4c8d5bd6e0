package dev.quarry.benchmarks.cluster;

import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Measurement;
import dev.quarry.benchmarks.harness.Programs;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import dev.quarry.benchmarks.reports.Comparison;
import dev.quarry.benchmarks.reports.ReportQuery;
import dev.quarry.benchmarks.sysbench.Sysbench;
import dev.quarry.benchmarks.tpch.TpchData;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** All clients talk to the first SQL node. Each of the two parts has a new cluster. */
@Command(
    name = "cluster",
    description =
        "TPC-H with and without pushdown, and sysbench beside raw HBase. Fails if an answer differs.")
public final class ClusterBenchmark implements Callable<Integer> {
  /** Keeps each statement of a load well below the store's limit for a transaction. */
  private static final int ROWS_PER_LOAD = 50_000;

  private static final List<String> SCANS = List.of("Q1", "Q6");
  private static final Pattern RAW_RESULT = Pattern.compile("(?m)^(get|put) (\\S+) (\\S+)$");
  private static final double NONE = Double.NaN;

  @Mixin WorkDirectory work = new WorkDirectory();
  @Mixin Sysbench sysbench = new Sysbench(25_000);

  @Option(names = "--scale", description = "TPC-H's scale, or 0 to leave it out.")
  double scale = 0.1;

  @Option(names = "--runs", description = "The warm runs of each query. Their median is reported.")
  int runs = 3;

  @Option(names = "--skip-sysbench", description = "Measure only TPC-H.")
  boolean skipSysbench;

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      description = "Only these of sysbench's.")
  List<String> workloads =
      List.of(
          "oltp_point_select",
          "oltp_update_non_index",
          "oltp_insert",
          "oltp_read_only",
          "oltp_read_write");

  @Override
  public Integer call() throws IOException, SQLException {
    try (WorkDirectory directory = work) {
      int status = scale > 0 ? measureReports(directory.path()) : ExitCode.OK;
      if (!skipSysbench) {
        measureTransactions(directory.path());
      }
      return status;
    }
  }

  private int measureReports(Path directory) throws IOException, SQLException {
    List<ReportQuery> queries = TpchData.queries();
    try (Comparison comparison = new Comparison(DatabaseServer.cluster(directory));
        Connection observer = comparison.server().connect()) {
      comparison.load(TpchData.generate(directory, scale), ROWS_PER_LOAD);
      comparison.measure(queries, runs, run -> List.of());
      Report report =
          new Report(
              "query",
              "ms",
              "KB scanned",
              "KB received",
              "received, %",
              "round trips",
              "SQL CPU ms",
              "region CPU ms");
      for (ReportQuery query : queries) {
        if (SCANS.contains(query.name())) {
          report.add(query.name(), measureScan(comparison, observer, query, ""));
          report.add(
              query.name() + " without pushdown",
              measureScan(comparison, observer, query, "PUSHDOWN"));
        }
      }
      report.print();
      return comparison.conclude();
    }
  }

  private double[] measureScan(
      Comparison comparison, Connection observer, ReportQuery query, String disabled)
      throws IOException, SQLException {
    comparison.setInQuarry("quarry_disabled_optimizations = '" + disabled + "'");
    comparison.check(query);
    Usage before = Usage.of(comparison.server(), observer);
    double milliseconds = comparison.timeQuarry(List.of(query), runs)[0];
    Usage used = Usage.of(comparison.server(), observer).since(before);
    return new double[] {
      milliseconds,
      used.get("bytes_scanned") / 1e3 / runs,
      used.get("bytes_received") / 1e3 / runs,
      100.0 * used.get("bytes_received") / used.get("bytes_scanned"),
      (double) used.get("round_trips") / runs,
      used.get(Usage.SQL_MICROSECONDS) / 1e3 / runs,
      used.get(Usage.REGION_MICROSECONDS) / 1e3 / runs
    };
  }

  private void measureTransactions(Path directory) throws IOException, SQLException {
    Report report =
        new Report(
            "workload",
            "per s",
            "p99 ms",
            "round trips",
            "one-phase, %",
            "SQL CPU us",
            "region CPU us",
            "HDFS CPU us");
    try (DatabaseServer cluster = DatabaseServer.cluster(directory);
        Connection observer = cluster.connect()) {
      sysbench.load(cluster);
      for (String workload : workloads) {
        sysbench.warmUp(cluster, workload);
        Usage before = Usage.of(cluster, observer);
        Measurement result = sysbench.measure(cluster, workload);
        Usage used = Usage.of(cluster, observer).since(before);
        double transactions = result.perSecond() * sysbench.seconds();
        long onePhase = used.get("one_phase_commits");
        report.add(
            workload,
            result.perSecond(),
            result.p99Milliseconds(),
            used.get("round_trips") / transactions,
            100.0 * onePhase / (onePhase + used.get("two_phase_commits")),
            used.get(Usage.SQL_MICROSECONDS) / transactions,
            used.get(Usage.REGION_MICROSECONDS) / transactions,
            used.get(Usage.HDFS_MICROSECONDS) / transactions);
      }
      RAW_RESULT
          .matcher(runRawHBase(cluster))
          .results()
          .forEach(
              line ->
                  report.add(
                      "raw HBase " + line.group(1),
                      Double.parseDouble(line.group(2)),
                      Double.parseDouble(line.group(3)),
                      1,
                      NONE,
                      NONE,
                      NONE,
                      NONE));
    }
    report.print();
  }

  private String runRawHBase(DatabaseServer cluster) throws IOException {
    Properties ports = new Properties();
    try (Reader reader = Files.newBufferedReader(cluster.data().resolve("ports"))) {
      ports.load(reader);
    }
    Path launcher = DatabaseServer.LAUNCHER;
    return Programs.run(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            String.join(
                ":",
                launcher.resolveSibling("benchmarks/target/classes").toString(),
                launcher.resolveSibling("sql-server/target/quarry.jar").toString(),
                launcher.resolveSibling("kv-hbase/target/quarry-hbase.jar").toString()),
            // By name, since this JVM could not load the class.
            getClass().getPackageName() + ".RawHBase",
            DatabaseServer.HOST + ":" + ports.getProperty("zookeeper"),
            String.valueOf(sysbench.allRows()),
            String.valueOf(sysbench.threads()),
            String.valueOf(sysbench.warmUpSeconds()),
            String.valueOf(sysbench.seconds())));
  }
}
