package dev.quarry.benchmarks.contention;

import dev.quarry.benchmarks.harness.Connections;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Measures a queue when it is new and again when it has been used. Whoever takes a round job adds
 * the next lot.
 */
@Command(
    name = "job-queue",
    description = "A queue on FOR UPDATE SKIP LOCKED, before and after many jobs.")
public final class JobQueueBenchmark implements Callable<Integer> {
  private static final int LOT = 500;
  private static final int LOTS_WAITING = 4;

  /** Between the measurements, workers take this many jobs at a time. */
  private static final int BATCH = 50;

  private static final String ADD_LOT =
      "INSERT INTO job (queue, payload) VALUES "
          + String.join(",", Collections.nCopies(LOT, "(1, '" + "x".repeat(60) + "')"));

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(names = "--workers", description = "The number of clients.")
  int workers = 8;

  @Option(names = "--jobs", description = "The jobs between the two measurements.")
  int jobs = 1_000_000;

  @Option(
      names = "--measured",
      paramLabel = "JOBS",
      description = "The jobs of each measurement, taken one at a time.")
  int measured = 30_000;

  private final BitSet handedOut = new BitSet();

  @Override
  public Integer call() throws IOException, SQLException {
    Report report = new Report("jobs found by", "first per s", "later per s", "ratio");
    try (WorkDirectory directory = work;
        DatabaseServer quarry = DatabaseServer.quarry(directory.path())) {
      report.add("primary key", measure(quarry, ""));
      report.add("index", measure(quarry, "WHERE queue = 1"));
    }
    report.print();
    return ExitCode.OK;
  }

  private double[] measure(DatabaseServer server, String where) throws SQLException {
    // The JVM warms up on a table of its own, or the first speed would flatter the later one.
    createQueue(server);
    drain(server, where, 5 * measured, 1);
    createQueue(server);
    double first = drain(server, where, measured, 1);
    drain(server, where, jobs, BATCH);
    double later = drain(server, where, measured, 1);
    long waiting = Connections.execute(server, "SELECT COUNT(*) FROM job");
    if (waiting + handedOut.cardinality()
        != Connections.execute(server, "SELECT MAX(id) FROM job")) {
      throw new IllegalStateException("A job has been lost");
    }
    return new double[] {first, later, later / first};
  }

  private void createQueue(DatabaseServer server) throws SQLException {
    handedOut.clear();
    Connections.execute(server, "DROP TABLE IF EXISTS job");
    Connections.execute(
        server,
        "CREATE TABLE job (id INT AUTO_INCREMENT PRIMARY KEY, queue INT, payload VARCHAR(100), KEY (queue))");
    for (int lot = 0; lot < LOTS_WAITING; lot++) {
      Connections.execute(server, ADD_LOT);
    }
  }

  /** Returns the jobs per second. */
  private double drain(DatabaseServer server, String where, int count, int batch)
      throws SQLException {
    String claim =
        "SELECT id FROM job " + where + " ORDER BY id LIMIT " + batch + " FOR UPDATE SKIP LOCKED";
    return Connections.run(
            server,
            workers,
            connection -> {
              connection.setAutoCommit(false);
              long done = 0;
              try (Statement statement = connection.createStatement()) {
                while (done < count / workers) {
                  done += takeJobs(statement, claim);
                  connection.commit();
                }
              }
              return done;
            })
        .perSecond();
  }

  private int takeJobs(Statement statement, String claim) throws SQLException {
    List<Integer> ids = new ArrayList<>();
    try (ResultSet result = statement.executeQuery(claim)) {
      while (result.next()) {
        ids.add(result.getInt(1));
      }
    }
    if (!ids.isEmpty()) {
      statement.execute(
          ids.stream()
              .map(String::valueOf)
              .collect(Collectors.joining(",", "DELETE FROM job WHERE id IN (", ")")));
    }
    for (int id : ids) {
      noteHandedOut(id);
      if (id % LOT == 0) {
        statement.execute(ADD_LOT);
      }
    }
    return ids.size();
  }

  private synchronized void noteHandedOut(int id) {
    if (handedOut.get(id)) {
      throw new IllegalStateException("Job " + id + " was handed out twice");
    }
    handedOut.set(id);
  }
}
