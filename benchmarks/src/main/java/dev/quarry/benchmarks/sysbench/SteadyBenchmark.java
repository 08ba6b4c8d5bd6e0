package dev.quarry.benchmarks.sysbench;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import com.google.common.util.concurrent.Futures;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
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

/** Looks for stalls and leaks in one long run. */
@Command(
    name = "steady",
    description = "oltp_read_write for ten minutes: its slowest windows, and resident size.")
public final class SteadyBenchmark implements Callable<Integer> {
  private static final int WINDOWS_PER_MINUTE = 60 / Sysbench.WINDOW_SECONDS;

  @Mixin WorkDirectory work = new WorkDirectory();
  @Mixin Sysbench sysbench = new Sysbench();

  @Option(
      names = "--minutes",
      description = "The length of the run. Its first minute is a warm-up.")
  int minutes = 10;

  @Override
  public Integer call() throws IOException {
    List<Future<Long>> resident = new ArrayList<>();
    double[] windows;
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try (WorkDirectory directory = work;
        DatabaseServer quarry = DatabaseServer.quarry(directory.path())) {
      sysbench.load(quarry);
      for (int minute = 1; minute <= minutes; minute++) {
        resident.add(timer.schedule(quarry::residentMegabytes, minute, TimeUnit.MINUTES));
      }
      windows = sysbench.measureWindows(quarry, "oltp_read_write", 60 * minutes + 1);
    } finally {
      timer.shutdownNow();
    }
    double median =
        Quantiles.median().compute(Arrays.copyOfRange(windows, WINDOWS_PER_MINUTE, windows.length));
    Report report = new Report("minute", "slowest window per s", "of the median", "resident MB");
    for (int minute = 0; minute < minutes; minute++) {
      double slowest =
          Doubles.min(
              Arrays.copyOfRange(
                  windows, minute * WINDOWS_PER_MINUTE, (minute + 1) * WINDOWS_PER_MINUTE));
      report.add(
          Integer.toString(minute + 1),
          slowest,
          slowest / median,
          requireNonNull(Futures.getUnchecked(resident.get(minute))).doubleValue());
    }
    report.print();
    return ExitCode.OK;
  }
}
