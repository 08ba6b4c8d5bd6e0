package dev.quarry.benchmarks.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times each call in {@code calls.txt} on both servers in turn. */
@Command(name = "functions", description = "Each function over a million rows, beside MariaDB.")
public final class FunctionBenchmark implements Callable<Integer> {
  /** Marks a call that needs no MAX around it to give one row. */
  private static final String AGGREGATE = "aggregate ";

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(names = "--rows", description = "The size of the table.")
  int rows = 1_000_000;

  @Option(names = "--runs", description = "The runs of each call. Their median is reported.")
  int runs = 3;

  @Option(names = "--only", paramLabel = "REGEX", description = "Only the calls that contain this.")
  Pattern only = Pattern.compile("");

  @Override
  public Integer call() throws IOException, SQLException {
    List<String> calls =
        Resources.readLines(Resources.getResource(FunctionBenchmark.class, "calls.txt"), UTF_8)
            .stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#") && only.matcher(line).find())
            .toList();
    Map<String, double[]> figures = new HashMap<>();
    try (WorkDirectory directory = work;
        DatabaseServer quarry = DatabaseServer.quarry(directory.path());
        DatabaseServer mariaDb = DatabaseServer.mariaDb(directory.path(), 128 + rows / 1000);
        Connection ours = quarry.connect();
        Connection theirs = mariaDb.connect()) {
      Path file = SampleRows.write(directory.path(), rows);
      SampleRows.load(file, ours);
      SampleRows.load(file, theirs);
      for (String call : calls) {
        String item =
            call.startsWith(AGGREGATE) ? call.substring(AGGREGATE.length()) : "MAX(" + call + ")";
        double our = median(ours, item);
        double their = median(theirs, item);
        figures.put(call.replace(AGGREGATE, ""), new double[] {our, their, our / their});
        System.err.printf("%.2f %s%n", our / their, call);
      }
    }
    Report report = new Report("call", "Quarry ms", "MariaDB ms", "ratio");
    figures.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> -entry.getValue()[2]))
        .forEach(entry -> report.add(entry.getKey(), entry.getValue()));
    report.add(
        "geometric mean of " + calls.size(), Report.geometricMeans(List.copyOf(figures.values())));
    report.print();
    return ExitCode.OK;
  }

  private double median(Connection connection, String item) throws SQLException {
    double[] milliseconds = new double[runs];
    try (Statement statement = connection.createStatement()) {
      for (int run = 0; run < runs; run++) {
        long start = System.nanoTime();
        statement.executeQuery("SELECT " + item + " FROM sample").close();
        milliseconds[run] = (System.nanoTime() - start) / 1e6;
      }
    }
    return Quantiles.median().compute(milliseconds);
  }
}
