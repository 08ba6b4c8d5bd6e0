package dev.quarry.cluster;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point of {@code quarry cluster}. The SQL nodes get its class path and JVM options. */
@Command(
    name = "quarry cluster",
    description =
        "Run ZooKeeper, HDFS, HBase and two SQL nodes on this machine's loopback, until stopped.",
    showDefaultValues = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class ClusterCommand implements Callable<Integer> {
  private static final int MAX_PORT = 65_535;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      defaultValue = "quarry-cluster",
      description = "Where the data, the logs and the process ids are kept.")
  Path directory;

  @Option(
      names = "--port",
      paramLabel = "N",
      defaultValue = "4000",
      description = "The first SQL node's port. The second has the next.")
  int port;

  @Option(names = "--insecure", description = "Let root in with no password.")
  boolean insecure;

  /** The start script knows where they lie. */
  @Option(names = "--server-jars", hidden = true, required = true)
  String serverClassPath;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private ClusterCommand() {}

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new ClusterCommand()).setExpandAtFiles(false).execute(arguments));
  }

  @Override
  public Integer call() throws InterruptedException {
    try {
      start();
      // Until a signal.
      Thread.currentThread().join();
    } catch (ClusterFailure e) {
      complain(e.getMessage());
    } catch (IOException | UncheckedIOException e) {
      complain("cannot use " + directory + ": " + e);
    }
    return CommandLine.ExitCode.SOFTWARE;
  }

  private static void complain(@Nullable String message) {
    System.err.println("quarry: " + message);
  }

  private void start() throws IOException {
    if (port < 1 || port >= MAX_PORT) {
      throw new ClusterFailure("--port must be between 1 and " + (MAX_PORT - 1));
    }
    LocalCluster cluster =
        new LocalCluster(
            directory,
            Storage.HDFS,
            absolute(serverClassPath),
            Set.of(port, port + 1),
            ClusterCommand::complain);
    Runtime.getRuntime().addShutdownHook(new Thread(cluster::close, "quarry-shutdown"));
    for (int wanted : List.of(port, port + 1)) {
      if (!Ports.isFree(wanted)) {
        throw new ClusterFailure("cannot listen on 127.0.0.1:" + wanted);
      }
    }
    cluster.startHBase();
    // One after the other, so that it is the first that keeps root's password.
    List<String> greeting = startSqlNode(cluster, "sql-1", port);
    startSqlNode(cluster, "sql-2", port + 1);
    System.out.printf(
        "Quarry is ready on 127.0.0.1:%d and 127.0.0.1:%d, with its cluster in %s. To connect:%n",
        port, port + 1, directory);
    greeting.stream()
        .filter(line -> line.startsWith(LocalCluster.HOW_TO_CONNECT))
        .forEach(System.out::println);
  }

  private List<String> startSqlNode(LocalCluster cluster, String name, int nodePort) {
    // The default, a quarter of the memory, is for a server that has the machine to itself.
    List<String> options = new ArrayList<>(List.of("-Xmx1g"));
    options.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    return cluster.startSqlNode(
        name,
        new Jvm(absolute(System.getProperty("java.class.path")), options),
        List.of(
            "--store=" + cluster.url("quarry"), "--port=" + nodePort, "--insecure=" + insecure));
  }

  private static String absolute(String classPath) {
    return Stream.of(classPath.split(":"))
        .map(entry -> new File(entry).getAbsolutePath())
        .collect(Collectors.joining(":"));
  }
}
