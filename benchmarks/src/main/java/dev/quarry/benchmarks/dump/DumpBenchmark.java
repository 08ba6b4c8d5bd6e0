package dev.quarry.benchmarks.dump;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Programs;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times a restore and a dump on one server, and then on the other. Their dumps must agree. */
@Command(name = "dump", description = "Restoring a dump and dumping it again, beside MariaDB.")
public final class DumpBenchmark implements Callable<Integer> {
  private static final int BUFFER_POOL_MEGABYTES = 2048;

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(names = "--rows", description = "The rows of the dump.")
  int rows = 1_000_000;

  @Option(
      names = "--runs",
      description = "The runs on each server. The first and the median are reported.")
  int runs = 3;

  /** The seconds of each run, and the file that the last one dumped. */
  private record Outcome(double[] restores, double[] dumps, Path dumped) {}

  @Override
  public Integer call() throws IOException {
    try (WorkDirectory directory = work) {
      Path file = DumpFile.write(directory.path(), rows);
      Outcome ours;
      Outcome theirs;
      try (DatabaseServer server = DatabaseServer.quarry(directory.path())) {
        ours = measure(server, file);
      }
      try (DatabaseServer server =
          DatabaseServer.mariaDb(directory.path(), BUFFER_POOL_MEGABYTES)) {
        theirs = measure(server, file);
      }
      if (Files.mismatch(ours.dumped, theirs.dumped) >= 0) {
        System.err.println("The dumps differ: " + ours.dumped + " and " + theirs.dumped);
        return ExitCode.SOFTWARE;
      }
      Report report =
          new Report(
              "step",
              "Quarry first s",
              "MariaDB first s",
              "first ratio",
              "Quarry median s",
              "MariaDB median s",
              "median ratio");
      add(report, "restore", ours.restores, theirs.restores);
      add(report, "dump", ours.dumps, theirs.dumps);
      report.print();
    }
    return ExitCode.OK;
  }

  private static void add(Report report, String step, double[] ours, double[] theirs) {
    double our = Quantiles.median().compute(ours);
    double their = Quantiles.median().compute(theirs);
    report.add(step, ours[0], theirs[0], ours[0] / theirs[0], our, their, our / their);
  }

  private Outcome measure(DatabaseServer server, Path file) throws IOException {
    System.err.println("Measuring " + server.name());
    Outcome outcome =
        new Outcome(
            new double[runs], new double[runs], file.resolveSibling(server.name() + ".sql"));
    for (int run = 0; run < runs; run++) {
      outcome.restores[run] =
          seconds(server, "mariadb", "--execute=source " + file, "--abort-source-on-error");
      outcome.dumps[run] =
          seconds(
              server,
              "mariadb-dump",
              "--single-transaction",
              "--compact",
              "--no-create-info",
              "--result-file=" + outcome.dumped);
    }
    return outcome;
  }

  /** MariaDB offers no TLS by default, so neither server uses it. */
  private static double seconds(DatabaseServer server, String program, String... options)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                program,
                "--no-defaults",
                "--skip-ssl",
                "--host=" + DatabaseServer.HOST,
                "--port=" + server.port(),
                "--user=" + DatabaseServer.USER));
    command.addAll(List.of(options));
    command.add(DatabaseServer.DATABASE);
    long start = System.nanoTime();
    Programs.run(command);
    return (System.nanoTime() - start) / 1e9;
  }
}
