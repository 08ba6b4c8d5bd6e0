package dev.quarry.benchmarks.contention;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.Connections;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Warms both servers up, and then measures them in turn. */
@Command(name = "hot-row", description = "Many connections that update one row, beside MariaDB.")
public final class HotRowBenchmark implements Callable<Integer> {
  private static final String UPDATE = "UPDATE counter SET n = n + 1 WHERE id = 1";
  private static final String SYNCS = "SHOW GLOBAL STATUS LIKE 'Innodb_os_log_fsyncs'";

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(names = "--threads", description = "The number of clients.")
  int threads = 16;

  @Option(names = "--seconds", description = "The length of a run.")
  int seconds = 5;

  @Option(
      names = "--runs",
      description = "The runs on each server, after one to warm up. Their median is reported.")
  int runs = 3;

  @Override
  public Integer call() throws IOException, SQLException {
    Report report =
        new Report("commit", "Quarry per s", "MariaDB per s", "ratio", "Quarry commits per sync");
    try (WorkDirectory directory = work;
        DatabaseServer quarry = DatabaseServer.quarry(directory.path());
        DatabaseServer mariaDb = DatabaseServer.mariaDb(directory.path(), 128)) {
      for (DatabaseServer server : List.of(quarry, mariaDb)) {
        Connections.execute(server, "CREATE TABLE counter (id INT PRIMARY KEY, n BIGINT)");
        Connections.execute(server, "INSERT INTO counter VALUES (1, 0)");
      }
      report.add("autocommit", compare(quarry, mariaDb, List.of(UPDATE)));
      report.add("BEGIN, COMMIT", compare(quarry, mariaDb, List.of("BEGIN", UPDATE, "COMMIT")));
    }
    report.print();
    return ExitCode.OK;
  }

  private double[] compare(DatabaseServer quarry, DatabaseServer mariaDb, List<String> transaction)
      throws SQLException {
    measure(mariaDb, transaction);
    measure(quarry, transaction);
    double[] ours = new double[runs];
    double[] theirs = new double[runs];
    long syncsBefore = Connections.execute(quarry, SYNCS);
    double commits = 0;
    for (int run = 0; run < runs; run++) {
      theirs[run] = measure(mariaDb, transaction).perSecond();
      Connections.Outcome outcome = measure(quarry, transaction);
      ours[run] = outcome.perSecond();
      commits += outcome.operations();
    }
    double our = Quantiles.median().compute(ours);
    double their = Quantiles.median().compute(theirs);
    return new double[] {
      our, their, our / their, commits / (Connections.execute(quarry, SYNCS) - syncsBefore)
    };
  }

  private Connections.Outcome measure(DatabaseServer server, List<String> transaction)
      throws SQLException {
    Connections.execute(server, "UPDATE counter SET n = 0");
    Connections.Outcome outcome =
        Connections.run(
            server,
            threads,
            connection -> {
              long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
              long commits = 0;
              try (Statement statement = connection.createStatement()) {
                for (; System.nanoTime() - end < 0; commits++) {
                  for (String sql : transaction) {
                    statement.execute(sql);
                  }
                }
              }
              return commits;
            });
    if (Connections.execute(server, "SELECT n FROM counter") != outcome.operations()) {
      throw new IllegalStateException(server.name() + " has lost an update");
    }
    return outcome;
  }
}
