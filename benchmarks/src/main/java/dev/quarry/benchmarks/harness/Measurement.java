package dev.quarry.benchmarks.harness;

import com.google.common.math.Quantiles;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What one run of short transactions achieved. The processor time is the server's, for each. */
public record Measurement(double perSecond, double p99Milliseconds, double cpuMicroseconds) {
  public static Measurement median(List<Measurement> runs) {
    return new Measurement(
        median(runs, Measurement::perSecond),
        median(runs, Measurement::p99Milliseconds),
        median(runs, Measurement::cpuMicroseconds));
  }

  private static double median(List<Measurement> runs, ToDoubleFunction<Measurement> figure) {
    return Quantiles.median().compute(runs.stream().mapToDouble(figure).toArray());
  }

  /** A table whose rows {@link #beside} gives. */
  public static Report newReport() {
    return new Report(
        "workload",
        "Quarry per s",
        "MariaDB per s",
        "throughput ratio",
        "Quarry p99 ms",
        "MariaDB p99 ms",
        "Quarry CPU us",
        "MariaDB CPU us",
        "CPU ratio");
  }

  /** The medians of Quarry's runs and MariaDB's. */
  public static double[] beside(List<Measurement> ours, List<Measurement> theirs) {
    Measurement our = median(ours);
    Measurement their = median(theirs);
    return new double[] {
      our.perSecond,
      their.perSecond,
      our.perSecond / their.perSecond,
      our.p99Milliseconds,
      their.p99Milliseconds,
      our.cpuMicroseconds,
      their.cpuMicroseconds,
      our.cpuMicroseconds / their.cpuMicroseconds
    };
  }
}
