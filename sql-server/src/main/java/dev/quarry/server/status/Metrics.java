package dev.quarry.server.status;

import dev.quarry.engine.Engine;
import dev.quarry.engine.insight.Tally;
import dev.quarry.engine.insight.Vitals;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.DiskSpaceMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * The figures for Prometheus. They are read from the engine's own counts at each scrape, so a
 * statement does nothing for them.
 */
final class Metrics implements AutoCloseable {
  /** One bound for each doubling of the time. */
  private static final int BUCKET_STRIDE = 4;

  private static final double NANOS_PER_SECOND = 1e9;

  private final Engine engine;
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics collections = new JvmGcMetrics();

  // As of the scrape that is running.
  private Vitals vitals;
  private Tally totals;

  Metrics(Engine engine, Path dataDirectory) {
    this.engine = engine;
    vitals = engine.vitals();
    totals = engine.statementTotals();
    gauge("connections", "Open connections", () -> vitals.connections());
    gauge("statements.running", "Statements in the process list", () -> vitals.running());
    gauge("query.memory.bytes", "Memory of running statements", () -> vitals.queryMemory());
    gauge("column.copy.bytes", "Memory of the column copy", () -> vitals.columnCopyMemory());
    gauge("stored.bytes", "Estimated size of the data", () -> vitals.storedBytes());
    counter("log.syncs", "Syncs of the log", () -> vitals.logSyncs());
    counter("deadlocks", "Deadlocks of row locks", () -> vitals.deadlocks());
    counter("statement.errors", "Statements that failed", () -> totals.errors);
    counter("rows.read", "Rows that statements read", () -> totals.rowsRead);
    counter("rows.sent", "Rows that statements returned", () -> totals.rowsSent);
    counter("rows.affected", "Rows that statements changed", () -> totals.rowsAffected);
    counter("lock.wait.seconds", "Waits for row locks", () -> totals.lockNanos / NANOS_PER_SECOND);
    // Micrometer has no histogram whose counts are kept elsewhere.
    Collector times = this::statementTimes;
    registry.getPrometheusRegistry().register(times);
    List.of(
            collections,
            new JvmMemoryMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics(),
            new FileDescriptorMetrics(),
            new DiskSpaceMetrics(dataDirectory.toFile()))
        .forEach(binder -> binder.bindTo(registry));
  }

  private void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder("quarry." + name, value).description(description).register(registry);
  }

  private void counter(String name, String description, DoubleSupplier value) {
    FunctionCounter.builder("quarry." + name, this, unused -> value.getAsDouble())
        .description(description)
        .register(registry);
  }

  private HistogramSnapshot statementTimes() {
    ClassicHistogramBuckets.Builder buckets = ClassicHistogramBuckets.builder();
    long counted = 0;
    for (int bucket = BUCKET_STRIDE - 1; bucket < Tally.BUCKETS; bucket += BUCKET_STRIDE) {
      boolean last = bucket == Tally.BUCKETS - 1;
      long count = totals.countUpTo(bucket);
      buckets.bucket(
          last ? Double.POSITIVE_INFINITY : Tally.endOf(bucket) / NANOS_PER_SECOND,
          count - counted);
      counted = count;
    }
    return HistogramSnapshot.builder()
        .name("quarry_statement_seconds")
        .help("How long statements took")
        .dataPoint(
            HistogramDataPointSnapshot.builder()
                .classicHistogramBuckets(buckets.build())
                .sum(totals.nanos / NANOS_PER_SECOND)
                .build())
        .build();
  }

  synchronized String scrape() {
    vitals = engine.vitals();
    totals = engine.statementTotals();
    return registry.scrape();
  }

  @Override
  public void close() {
    collections.close();
    registry.close();
  }
}
