package dev.quarry.benchmarks.application;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.Connections;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Measurement;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Loads both servers, runs an application's transactions on each in turn, and checks what they
 * leave.
 */
abstract class ApplicationBenchmark implements Callable<Integer> {
  private static final int BUFFER_POOL_MEGABYTES = 2048;

  /** As Connector/J's manual recommends for speed. */
  private static final String DRIVER_OPTIONS =
      "rewriteBatchedStatements=true&cachePrepStmts=true&useServerPrepStmts=";

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(names = "--threads", description = "The number of clients.")
  int threads = 16;

  @Option(names = "--seconds", description = "The length of a run.")
  int seconds = 10;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "The length of the run that is not measured.")
  int warmUpSeconds = 20;

  @Option(names = "--runs", description = "The runs on each server. Their median is reported.")
  int runs = 3;

  @Option(names = "--text", description = "Send statements as text, not prepared.")
  boolean text;

  private final AtomicLong seeds = new AtomicLong();

  abstract String name();

  abstract void load(Client client) throws SQLException;

  /** Runs one transaction, up to its commit. */
  abstract void transact(Client client) throws SQLException;

  /** Queries that find no row unless the data is inconsistent. */
  abstract List<String> inconsistencies();

  @Override
  public final Integer call() throws IOException, SQLException {
    try (WorkDirectory directory = work;
        DatabaseServer quarry = DatabaseServer.quarry(directory.path());
        DatabaseServer mariaDb = DatabaseServer.mariaDb(directory.path(), BUFFER_POOL_MEGABYTES)) {
      for (DatabaseServer server : List.of(mariaDb, quarry)) {
        System.err.println("Loading " + server.name());
        try (Connection connection = server.connectWith(DRIVER_OPTIONS + false)) {
          load(new Client(connection, 0));
          connection.commit();
        }
        measure(server, warmUpSeconds);
      }
      List<Measurement> ours = new ArrayList<>();
      List<Measurement> theirs = new ArrayList<>();
      for (int run = 0; run < runs; run++) {
        theirs.add(measure(mariaDb, seconds));
        ours.add(measure(quarry, seconds));
      }
      for (DatabaseServer server : List.of(mariaDb, quarry)) {
        for (String query : inconsistencies()) {
          if (Connections.execute(server, "SELECT EXISTS (" + query + ")") != 0) {
            System.err.println("WRONG on " + server.name() + ": " + query);
            return ExitCode.SOFTWARE;
          }
        }
      }
      Report report = Measurement.newReport();
      report.add(name(), Measurement.beside(ours, theirs));
      report.print();
    }
    return ExitCode.OK;
  }

  private Measurement measure(DatabaseServer server, int duration) throws SQLException {
    Queue<Double> milliseconds = new ConcurrentLinkedQueue<>();
    Duration cpuBefore = server.cpuTime();
    Connections.Outcome outcome =
        Connections.run(
            server,
            DRIVER_OPTIONS + !text,
            threads,
            connection -> {
              Client client = new Client(connection, seeds.incrementAndGet());
              long count = 0;
              for (long start = System.nanoTime(), end = start + TimeUnit.SECONDS.toNanos(duration);
                  start - end < 0;
                  count++) {
                transactOnce(client);
                long now = System.nanoTime();
                milliseconds.add((now - start) / 1e6);
                start = now;
              }
              return count;
            });
    double cpu = server.cpuTime().minus(cpuBefore).toNanos() / 1e3 / outcome.operations();
    System.err.printf("%s on %s: %.0f per second%n", name(), server.name(), outcome.perSecond());
    return new Measurement(
        outcome.perSecond(), Quantiles.percentiles().index(99).compute(milliseconds), cpu);
  }

  /** The time lost to a deadlock counts toward the transaction that follows. */
  private void transactOnce(Client client) throws SQLException {
    while (true) {
      try {
        transact(client);
        client.commit();
        return;
      } catch (SQLTransactionRollbackException deadlock) {
        client.rollback();
      }
    }
  }
}
