package dev.quarry.benchmarks.reports;

import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A set of reports over generated tables, beside DuckDB. */
public abstract class ReportBenchmark implements Callable<Integer> {
  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(names = "--scale", description = "Multiplies the number of rows.")
  protected double scale = 1;

  @Option(
      names = "--runs",
      description = "The warm runs after the first. Their median is reported.")
  protected int runs = 5;

  @Option(
      names = "--queries",
      split = ",",
      paramLabel = "NAME",
      description = "Only these queries.")
  List<String> names = List.of();

  @Option(names = "--skip-duckdb", description = "Measure Quarry alone, and check no answer.")
  boolean skipDuckDb;

  /** Makes the files that are not there yet. */
  protected abstract TableFiles generate(Path workDirectory) throws IOException;

  protected abstract List<ReportQuery> queries() throws IOException;

  /** The writes before a warm run: to rows all over the large tables, and the same every time. */
  protected abstract List<String> changesBefore(int run);

  /** Measures more, once the answers have been checked. */
  protected void measureMore(
      Comparison comparison, List<ReportQuery> queries, TableFiles files, Path workDirectory)
      throws IOException, SQLException {}

  /** A list for IN of random numbers from one to a little over {@code largest}. */
  protected static String someKeys(Random random, int count, double largest) {
    return random
        .longs(count, 1, (long) largest + 2)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  @Override
  public final Integer call() throws IOException, SQLException {
    List<ReportQuery> chosen =
        queries().stream()
            .filter(query -> names.isEmpty() || names.contains(query.name()))
            .toList();
    if (chosen.size() < names.size()) {
      throw new IllegalArgumentException(
          "The queries are " + queries().stream().map(ReportQuery::name).toList());
    }
    try (WorkDirectory directory = work) {
      System.err.println("Generating the data");
      TableFiles files = generate(directory.path());
      try (Comparison comparison =
          new Comparison(DatabaseServer.quarry(directory.path()), !skipDuckDb)) {
        comparison.load(files);
        comparison.measure(chosen, runs, this::changesBefore);
        measureMore(comparison, chosen, files, directory.path());
        return comparison.conclude();
      }
    }
  }
}
