package dev.quarry.benchmarks.sysbench;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Measurement;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Alternates on one server, since two JVMs can differ by more than the cost that is sought. */
@Command(
    name = "monitoring",
    description = "oltp_point_select with statement statistics and metrics, and without.")
public final class MonitoringBenchmark implements Callable<Integer> {
  private static final String WORKLOAD = "oltp_point_select";

  @Mixin WorkDirectory work = new WorkDirectory();
  @Mixin Sysbench sysbench = new Sysbench();

  @Option(names = "--runs", description = "The pairs of runs.")
  int runs = 7;

  @Override
  public Integer call() throws IOException, SQLException {
    List<Measurement> on = new ArrayList<>();
    List<Measurement> off = new ArrayList<>();
    List<Measurement> ratios = new ArrayList<>();
    int statusPort = DatabaseServer.freePort();
    URL metrics =
        URI.create("http://" + DatabaseServer.HOST + ":" + statusPort + "/metrics").toURL();
    try (WorkDirectory directory = work;
        DatabaseServer quarry =
            DatabaseServer.quarry(directory.path(), "--status-port=" + statusPort)) {
      sysbench.load(quarry);
      sysbench.warmUp(quarry, WORKLOAD);
      // The first pair only has both ways compiled.
      for (int run = -1; run < runs; run++) {
        Measurement with = measureMonitored(quarry, metrics);
        Measurement without = measure(quarry, "OFF");
        if (run >= 0) {
          on.add(with);
          off.add(without);
          ratios.add(
              new Measurement(
                  100 * with.perSecond() / without.perSecond(),
                  100 * with.p99Milliseconds() / without.p99Milliseconds(),
                  100 * with.cpuMicroseconds() / without.cpuMicroseconds()));
        }
      }
    }
    Report report = new Report("monitoring", "per s", "p99 ms", "CPU us");
    ImmutableMap.of("off", off, "on", on, "on, in % of off", ratios)
        .forEach(
            (label, measurements) -> {
              Measurement median = Measurement.median(measurements);
              report.add(
                  label, median.perSecond(), median.p99Milliseconds(), median.cpuMicroseconds());
            });
    report.print();
    return ExitCode.OK;
  }

  private Measurement measureMonitored(DatabaseServer quarry, URL metrics)
      throws IOException, SQLException {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try {
      Future<?> scraping = timer.scheduleAtFixedRate(() -> scrape(metrics), 0, 1, TimeUnit.SECONDS);
      Measurement result = measure(quarry, "ON");
      if (scraping.isDone()) {
        throw new IOException("cannot read " + metrics);
      }
      return result;
    } finally {
      timer.shutdown();
    }
  }

  private static void scrape(URL metrics) {
    try {
      Resources.copy(metrics, OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Measurement measure(DatabaseServer quarry, String statistics)
      throws IOException, SQLException {
    try (Connection connection = quarry.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SET GLOBAL quarry_statement_statistics = " + statistics);
    }
    return sysbench.measure(quarry, WORKLOAD);
  }
}
