package dev.quarry.benchmarks.sysbench;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one run of sysbench achieved. */
record Measurement(double perSecond, double p99Milliseconds, double cpuMicroseconds) {
  private static final Pattern TRANSACTIONS =
      Pattern.compile("transactions: +(\\d+) +\\(([\\d.]+) per sec");
  private static final Pattern LATENCY = Pattern.compile("99th percentile: +([\\d.]+)");

  /** From what sysbench printed, and the processor time that the server used meanwhile. */
  static Measurement of(String output, Duration serverCpu) throws IOException {
    Matcher transactions = TRANSACTIONS.matcher(output);
    Matcher latency = LATENCY.matcher(output);
    if (!transactions.find() || !latency.find()) {
      throw new IOException("sysbench printed no statistics:\n" + output);
    }
    return new Measurement(
        Double.parseDouble(transactions.group(2)),
        Double.parseDouble(latency.group(1)),
        serverCpu.toNanos() / 1e3 / Double.parseDouble(transactions.group(1)));
  }

  static Measurement median(List<Measurement> runs) {
    return new Measurement(
        median(runs, Measurement::perSecond),
        median(runs, Measurement::p99Milliseconds),
        median(runs, Measurement::cpuMicroseconds));
  }

  private static double median(List<Measurement> runs, ToDoubleFunction<Measurement> figure) {
    return Quantiles.median().compute(runs.stream().mapToDouble(figure).toArray());
  }
}
