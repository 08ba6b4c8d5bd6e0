package dev.quarry.benchmarks.sysbench;

import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Programs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Option;

/** Runs the sysbench program, with the options that its benchmarks share. */
final class Sysbench {
  @Option(names = "--tables", description = "The number of tables.")
  int tables = 4;

  @Option(names = "--rows", description = "The rows of each table.")
  int rows = 250_000;

  @Option(names = "--threads", description = "The number of clients.")
  int threads = 16;

  @Option(names = "--seconds", description = "The length of a run.")
  int seconds = 10;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "The length of the run that is not measured.")
  int warmUpSeconds = 10;

  @Option(names = "--text", description = "Send statements as text, not prepared.")
  boolean text;

  void load(DatabaseServer server) throws IOException {
    System.err.println("Loading " + server.name());
    run(server, "oltp_read_write", "prepare", 0);
  }

  void warmUp(DatabaseServer server, String workload) throws IOException {
    if (warmUpSeconds > 0) {
      run(server, workload, "run", warmUpSeconds);
    }
  }

  Measurement measure(DatabaseServer server, String workload) throws IOException {
    Duration before = server.cpuTime();
    String output = run(server, workload, "run", seconds);
    Measurement result = Measurement.of(output, server.cpuTime().minus(before));
    System.err.printf("%s on %s: %.0f per second%n", workload, server.name(), result.perSecond());
    return result;
  }

  private String run(DatabaseServer server, String workload, String action, int duration)
      throws IOException {
    return Programs.run(
        List.of(
            "sysbench",
            workload,
            "--db-driver=mysql",
            "--mysql-host=" + DatabaseServer.HOST,
            "--mysql-port=" + server.port(),
            "--mysql-user=" + DatabaseServer.USER,
            "--mysql-db=" + DatabaseServer.DATABASE,
            "--db-ps-mode=" + (text ? "disable" : "auto"),
            "--tables=" + tables,
            "--table-size=" + rows,
            "--threads=" + threads,
            "--time=" + duration,
            "--percentile=99",
            action));
  }
}
