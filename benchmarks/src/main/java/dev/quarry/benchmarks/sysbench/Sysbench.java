package dev.quarry.benchmarks.sysbench;

import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Measurement;
import dev.quarry.benchmarks.harness.Programs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** Runs the sysbench program, with the options that its benchmarks share. */
public final class Sysbench {
  static final int WINDOW_SECONDS = 10;

  private static final Pattern TRANSACTIONS =
      Pattern.compile("transactions: +(\\d+) +\\(([\\d.]+) per sec");
  private static final Pattern LATENCY = Pattern.compile("99th percentile: +([\\d.]+)");
  private static final Pattern WINDOW = Pattern.compile("tps: ([\\d.]+)");

  @Option(names = "--tables", description = "The number of tables.")
  int tables = 4;

  @Option(names = "--rows", description = "The rows of each table.")
  int rows;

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

  @Option(names = "--uniform", description = "Choose all rows alike, where sysbench favours a few.")
  boolean uniform;

  Sysbench() {
    this(250_000);
  }

  public Sysbench(int defaultRows) {
    rows = defaultRows;
  }

  public int allRows() {
    return tables * rows;
  }

  public int threads() {
    return threads;
  }

  public int seconds() {
    return seconds;
  }

  public int warmUpSeconds() {
    return warmUpSeconds;
  }

  public void load(DatabaseServer server) throws IOException {
    System.err.println("Loading " + server.name());
    run(server, "oltp_read_write", "prepare", 0);
  }

  public void warmUp(DatabaseServer server, String workload) throws IOException {
    if (warmUpSeconds > 0) {
      run(server, workload, "run", warmUpSeconds);
    }
  }

  public Measurement measure(DatabaseServer server, String workload) throws IOException {
    Duration before = server.cpuTime();
    String output = run(server, workload, "run", seconds);
    Measurement result = parse(output, server.cpuTime().minus(before));
    System.err.printf("%s on %s: %.0f per second%n", workload, server.name(), result.perSecond());
    return result;
  }

  private static Measurement parse(String output, Duration serverCpu) throws IOException {
    Matcher transactions = TRANSACTIONS.matcher(output);
    Matcher latency = LATENCY.matcher(output);
    if (!transactions.find() || !latency.find()) {
      throw new IOException("sysbench printed no statistics:\n" + output);
    }
    return new Measurement(
        Double.parseDouble(transactions.group(2)),
        Double.parseDouble(latency.group(1)),
        serverCpu.toNanos() / 1e3 / Double.parseDouble(transactions.group(1)));
  }

  /** The transactions per second in each window of one run. */
  double[] measureWindows(DatabaseServer server, String workload, int duration) throws IOException {
    return WINDOW
        .matcher(run(server, workload, "run", duration))
        .results()
        .mapToDouble(window -> Double.parseDouble(window.group(1)))
        .toArray();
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
            "--report-interval=" + WINDOW_SECONDS,
            "--rand-type=" + (uniform ? "uniform" : "special"),
            action));
  }
}
