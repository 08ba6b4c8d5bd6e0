package dev.quarry.benchmarks.search;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the same searches on both servers in turn. They must find equally many rows. */
@Command(name = "search", description = "Full-text search, beside MariaDB.")
public final class SearchBenchmark implements Callable<Integer> {
  private static final int BUFFER_POOL_MEGABYTES = 2048;
  private static final int INSERTED_ROWS = 10_000;
  private static final int ROWS_PER_INSERT = 100;
  private static final String TOP =
      "SELECT id, body FROM article WHERE MATCH (body) AGAINST (%1$s) ORDER BY MATCH (body) AGAINST (%1$s) DESC LIMIT 10";
  private static final String ALL = "SELECT id, body FROM article WHERE MATCH (body) AGAINST (%s)";
  private static final String IDS = "SELECT id FROM article WHERE MATCH (body) AGAINST (%s)";
  private static final String COUNT =
      "SELECT COUNT(*) FROM article WHERE MATCH (body) AGAINST (%s)";

  /** A word of rank r is in about 2/r of the rows. */
  private static final List<Workload> WORKLOADS =
      List.of(
          new Workload("rare word, all rows", ALL, "'%s'", 500, 50_000),
          new Workload("two words, top 10", TOP, "'%s %s'", 100, 1_000, 5_000),
          new Workload("three common words, top 10", TOP, "'%s %s %s'", 20, 50, 100, 200),
          new Workload("common word, count", COUNT, "'%s'", 20, 20),
          new Workload("+common +rare, all rows", ALL, "'+%s +%s' IN BOOLEAN MODE", 20, 20, 5_000),
          new Workload("+word -common, ids", IDS, "'+%s -%s' IN BOOLEAN MODE", 20, 1_000, 50),
          new Workload("prefix, top 10", TOP, "'%.4s*' IN BOOLEAN MODE", 100, 2_000),
          new Workload("phrase, all rows", ALL, "'\"%s %s\"' IN BOOLEAN MODE", 20, 100, 200));

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(
      names = "--rows",
      description = "The rows of the table, each of " + Articles.WORDS_PER_ROW + " words.")
  int rows = 1_000_000;

  @Option(names = "--runs", description = "The runs on each server. Their median is reported.")
  int runs = 3;

  @Option(
      names = "--warm-up",
      description = "The seconds for which each kind of search runs beforehand.")
  int warmUpSeconds = 3;

  /** Each search of a run takes the words of the next ranks. */
  private record Workload(String name, List<String> statements) {
    Workload(String name, String statement, String against, int searches, int... ranks) {
      this(
          name,
          IntStream.range(0, searches)
              .mapToObj(
                  i ->
                      statement.formatted(
                          against.formatted(
                              IntStream.of(ranks)
                                  .mapToObj(rank -> Articles.word(rank + i))
                                  .toArray())))
              .toList());
    }
  }

  /** Times are per statement. */
  private record Outcome(double millis, double cpuMillis, long rows) {}

  @Override
  public Integer call() throws IOException, SQLException {
    Report report =
        new Report(
            "step",
            "Quarry ms",
            "MariaDB ms",
            "ratio",
            "Quarry CPU ms",
            "MariaDB CPU ms",
            "CPU ratio");
    try (WorkDirectory directory = work;
        DatabaseServer quarry = DatabaseServer.quarry(directory.path());
        DatabaseServer mariaDb = DatabaseServer.mariaDb(directory.path(), BUFFER_POOL_MEGABYTES)) {
      List<String> load =
          List.of(
              "SET GLOBAL local_infile = ON",
              "CREATE TABLE article (id INT AUTO_INCREMENT PRIMARY KEY, body TEXT)",
              "LOAD DATA LOCAL INFILE '"
                  + Articles.write(directory.path(), rows)
                  + "' INTO TABLE article");
      run(quarry, load);
      run(mariaDb, load);
      compare(
          report,
          new Workload("build the index", List.of("CREATE FULLTEXT INDEX words ON article (body)")),
          1,
          quarry,
          mariaDb);
      for (Workload searches : WORKLOADS) {
        warmUp(quarry, searches);
        warmUp(mariaDb, searches);
        compare(report, searches, runs, quarry, mariaDb);
      }
      compare(report, inserts(), runs, quarry, mariaDb);
    }
    report.print();
    return ExitCode.OK;
  }

  private void warmUp(DatabaseServer server, Workload searches) throws SQLException {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(warmUpSeconds);
    do {
      run(server, searches.statements);
    } while (System.nanoTime() - end < 0);
  }

  private static Workload inserts() {
    Articles articles = new Articles();
    Supplier<String> insert =
        () ->
            Stream.generate(articles::next)
                .limit(ROWS_PER_INSERT)
                .collect(
                    Collectors.joining("'), ('", "INSERT INTO article (body) VALUES ('", "')"));
    return new Workload(
        "insert " + ROWS_PER_INSERT + " rows",
        Stream.generate(insert).limit(INSERTED_ROWS / ROWS_PER_INSERT).toList());
  }

  private static void compare(
      Report report, Workload workload, int times, DatabaseServer quarry, DatabaseServer mariaDb)
      throws SQLException {
    System.err.println("Measuring " + workload.name);
    List<Outcome> ours = new ArrayList<>();
    List<Outcome> theirs = new ArrayList<>();
    for (int i = 0; i < times; i++) {
      ours.add(run(quarry, workload.statements));
      theirs.add(run(mariaDb, workload.statements));
      if (ours.get(i).rows != theirs.get(i).rows) {
        throw new IllegalStateException(
            workload.name
                + ": "
                + ours.get(i).rows
                + " rows, but MariaDB has "
                + theirs.get(i).rows);
      }
    }
    double our = median(ours, Outcome::millis);
    double their = median(theirs, Outcome::millis);
    double ourCpu = median(ours, Outcome::cpuMillis);
    double theirCpu = median(theirs, Outcome::cpuMillis);
    report.add(workload.name, our, their, our / their, ourCpu, theirCpu, ourCpu / theirCpu);
  }

  private static double median(List<Outcome> outcomes, ToDoubleFunction<Outcome> figure) {
    return Quantiles.median().compute(outcomes.stream().mapToDouble(figure).toArray());
  }

  private static Outcome run(DatabaseServer server, List<String> statements) throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      long found = 0;
      Duration cpuBefore = server.cpuTime();
      long start = System.nanoTime();
      for (String sql : statements) {
        if (statement.execute(sql)) {
          for (ResultSet result = statement.getResultSet(); result.next(); ) {
            found += sql.startsWith("SELECT COUNT") ? result.getLong(1) : 1;
          }
        }
      }
      return new Outcome(
          (System.nanoTime() - start) / 1e6 / statements.size(),
          server.cpuTime().minus(cpuBefore).toNanos() / 1e6 / statements.size(),
          found);
    }
  }
}
