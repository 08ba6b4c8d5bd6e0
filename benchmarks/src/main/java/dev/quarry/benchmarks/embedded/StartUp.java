package dev.quarry.benchmarks.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Programs;
import dev.quarry.benchmarks.harness.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What must be measured in fresh processes, with no more on the class path than a user has. */
final class StartUp {
  private static final int RUNS = 7;
  private static final String QUARRY = System.getProperty("quarry.classpath", "");

  private StartUp() {}

  static void measure(Path files) throws Exception {
    String h2 = locationOf(org.h2.Driver.class);
    Report report = new Report("JVM start to first answer", "Quarry ms", "H2 ms", "ratio");
    for (String kind : List.of("mem", "file")) {
      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      for (int run = 0; run < RUNS; run++) {
        String name = kind + ":" + (kind.equals("mem") ? "first" : files.resolve("start" + run));
        ours.add(firstAnswer(QUARRY, "jdbc:quarry:" + name));
        theirs.add(firstAnswer(h2, "jdbc:h2:" + name));
      }
      double quarry = Quantiles.median().compute(ours);
      double peer = Quantiles.median().compute(theirs);
      report.add(kind, quarry, peer, quarry / peer);
    }
    report.print();
    System.out.print(Programs.run(java(QUARRY, Guest.class, "further", files.toString())));
    measureServer(files);
  }

  /** A heap of a fixed size, all of it resident, leaves only native memory to vary. */
  static void churn(Path files) throws Exception {
    List<String> command = new ArrayList<>(java(QUARRY, Guest.class, "churn", files.toString()));
    command.addAll(1, List.of("-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch"));
    System.out.print(Programs.run(command));
  }

  private static double firstAnswer(String classPath, String url) throws Exception {
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(java(classPath, FirstAnswer.class, url))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String answer = process.inputReader(UTF_8).readLine();
    double milliseconds = (System.nanoTime() - start) / 1e6;
    if (process.waitFor() != 0 || !"2".equals(answer)) {
      throw new IOException(url + " answered " + answer);
    }
    return milliseconds;
  }

  private static void measureServer(Path files) throws Exception {
    // The launcher may first have to build it.
    DatabaseServer.quarry(files).close();
    Report report =
        new Report("server on a new directory", "ms to first answer", "idle MB resident");
    for (int run = 1; run <= 3; run++) {
      long start = System.nanoTime();
      try (DatabaseServer server = DatabaseServer.quarry(files)) {
        double milliseconds = (System.nanoTime() - start) / 1e6;
        Thread.sleep(2000);
        report.add("run " + run, milliseconds, Guest.status(server.pid(), "VmRSS") / 1024.0);
      }
    }
    report.print();
  }

  private static List<String> java(String classPath, Class<?> main, String... arguments)
      throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Stream.concat(
            Stream.of(
                java, "-cp", locationOf(main) + File.pathSeparator + classPath, main.getName()),
            Stream.of(arguments))
        .toList();
  }

  private static String locationOf(Class<?> type) throws java.net.URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
