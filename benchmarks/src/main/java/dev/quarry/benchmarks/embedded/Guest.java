package dev.quarry.benchmarks.embedded;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.stream.Stream;

/** A program that opens and closes many databases. It reads its own use of Linux's resources. */
public final class Guest {
  private Guest() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Path files = Path.of(arguments[1]);
    if (arguments[0].equals("churn")) {
      churn(files);
    } else {
      openFurther(files);
    }
  }

  private static String url(boolean inMemory, Path files, int number) {
    return inMemory
        ? "jdbc:quarry:mem:d" + number
        : "jdbc:quarry:file:" + files.resolve("d" + number) + "?database=d";
  }

  private static void openFurther(Path files) throws SQLException {
    Report report =
        new Report("a further database, to its first answer", "the second ms", "median of 20 ms");
    for (boolean inMemory : new boolean[] {true, false}) {
      double[] times = new double[21];
      for (int i = 0; i < times.length; i++) {
        long start = System.nanoTime();
        try (Connection connection = DriverManager.getConnection(url(inMemory, files, i))) {
          Library.run(connection, "SELECT 1 + 1");
          times[i] = (System.nanoTime() - start) / 1e6;
          Library.run(connection, "SHUTDOWN");
        }
      }
      report.add(
          inMemory ? "mem" : "file",
          times[1],
          Quantiles.median().compute(Arrays.copyOfRange(times, 1, times.length)));
    }
    report.print();
  }

  private static void churn(Path files) throws IOException, SQLException {
    Report report = new Report("databases closed", "threads", "file handles", "MB resident");
    long pid = ProcessHandle.current().pid();
    for (int i = 1; i <= Integer.getInteger("databases", 1000); i++) {
      try (Connection connection = DriverManager.getConnection(url(i % 2 == 0, files, i))) {
        Library.run(connection, "CREATE TABLE t (id INT PRIMARY KEY, v VARCHAR(20), KEY (v))");
        Library.run(connection, "INSERT INTO t VALUES (1, 'a'), (2, 'b')");
        Library.run(connection, "SELECT v, COUNT(*) FROM t GROUP BY v");
        Library.run(connection, "SHUTDOWN");
      }
      if (i % 200 == 0) {
        try (Stream<Path> handles = Files.list(Path.of("/proc/self/fd"))) {
          report.add(
              Integer.toString(i),
              (double) status(pid, "Threads"),
              (double) handles.count(),
              status(pid, "VmRSS") / 1024.0);
        }
      }
    }
    report.print();
  }

  /** A number from a process's status. */
  static long status(long pid, String name) throws IOException {
    return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
        .filter(line -> line.startsWith(name + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findAny()
        .orElseThrow();
  }
}
