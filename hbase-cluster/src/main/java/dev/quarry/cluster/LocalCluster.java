package dev.quarry.cluster;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A cluster in one directory. Once a process has served, it is started again whenever it ends. Any
 * thread may close the cluster, also while it starts.
 */
public final class LocalCluster implements AutoCloseable {
  /** Hadoop asks for the security manager's subject, which later versions refuse. */
  public static final int NEWEST_JAVA = 22;

  /** Starts a line that a SQL node prints once it serves. */
  static final String HOW_TO_CONNECT = "  mysql ";

  private static final Duration START_LIMIT = Duration.ofMinutes(5);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final String LOCK = "cluster.lock";

  private final Path directory;
  private final Storage storage;
  private final Consumer<String> events;
  private final FileChannel lock;
  private final Ports ports;
  private final Servers servers;

  /** The newest first, which is the order to stop them in. */
  private final Deque<List<Daemon>> groups = new ConcurrentLinkedDeque<>();

  private volatile boolean closed;

  /**
   * Takes the directory, and starts nothing yet.
   *
   * @param serverClassPath the jars of HBase and HDFS, and Quarry's region jar
   * @param reservedPorts those that the servers must leave free
   * @param events is told of restarts
   */
  public LocalCluster(
      Path directory,
      Storage storage,
      String serverClassPath,
      Set<Integer> reservedPorts,
      Consumer<String> events)
      throws IOException {
    if (Runtime.version().feature() > NEWEST_JAVA) {
      throw new ClusterFailure(
          "HBase needs Java 17 to "
              + NEWEST_JAVA
              + ", and this is Java "
              + Runtime.version().feature());
    }
    this.directory = directory.toAbsolutePath().normalize();
    this.storage = storage;
    this.events = events;
    lock = take(this.directory);
    ports = new Ports(this.directory.resolve("ports"), reservedPorts);
    servers = new Servers(this.directory, storage, ports, serverClassPath);
  }

  private static FileChannel take(Path directory) throws IOException {
    // Hadoop reads paths as URIs, as lists and as patterns.
    if (!directory.toString().matches("[\\p{L}\\p{N}/._+@=~-]+")) {
      throw new ClusterFailure(
          "HDFS cannot use "
              + directory
              + ": choose a path of letters, digits and / . _ + @ = ~ -");
    }
    Files.createDirectories(
        directory,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    try (Stream<Path> entries = Files.list(directory)) {
      if (!Files.exists(directory.resolve(LOCK)) && entries.findAny().isPresent()) {
        throw new ClusterFailure(directory + " is neither empty nor a cluster's directory");
      }
    }
    FileChannel lock = FileChannel.open(directory.resolve(LOCK), CREATE, WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new ClusterFailure("a cluster is already running in " + directory);
    }
    return lock;
  }

  /** Starts all but the SQL nodes, and returns once HBase serves. */
  public void startHBase() {
    List<Daemon> below = new ArrayList<>(start(List.of(servers.zooKeeper())));
    if (storage == Storage.HDFS) {
      if (!servers.isFormatted()) {
        format();
      }
      below.addAll(start(List.of(servers.nameNode())));
      below.addAll(start(servers.dataNodes()));
    }
    awaitReady(below);
    // In this order the masters stop first, and do not move regions to a server that is stopping.
    List<Daemon> hbase = new ArrayList<>(start(servers.regionServers()));
    List<Daemon> masters = start(servers.masters());
    hbase.addAll(masters);
    awaitReady(hbase);
    await(
        masters.get(0),
        () -> masters.stream().anyMatch(master -> master.output().contains(Servers.HBASE_IS_UP)));
  }

  private void format() {
    Daemon formatter = start(List.of(servers.formatter())).get(0);
    await(formatter, () -> !formatter.process().isAlive());
    if (formatter.process().exitValue() != 0) {
      throw formatter.failureToStart();
    }
    formatter.stop().join();
  }

  /**
   * Starts {@code quarry serve}, with its own files in the directory of that name.
   *
   * @param quarry has quarry.jar and the plug-in on its class path
   * @return the lines that the node has printed
   */
  public List<String> startSqlNode(String name, Jvm quarry, List<String> flags) {
    List<String> arguments =
        new ArrayList<>(List.of("serve", "--data-dir=" + directory.resolve(name)));
    arguments.addAll(flags);
    List<Daemon> node =
        start(
            List.of(
                new Program(
                    name,
                    quarry,
                    "dev.quarry.server.cli.Main",
                    arguments,
                    List.of(HOW_TO_CONNECT))));
    awaitReady(node);
    return node.get(0).output().lines().toList();
  }

  Path directory() {
    return directory;
  }

  Ports ports() {
    return ports;
  }

  /** The URL of the store in the table of that name. */
  public String url(String table) {
    return "hbase://" + servers.quorum() + "/" + table;
  }

  /** Kills a process such as {@code region-1} without warning, and waits until it is back. */
  public void crash(String name) {
    Daemon daemon = daemons().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    Process victim = daemon.process();
    victim.destroyForcibly();
    await(daemon, () -> daemon.process() != victim && daemon.isReady());
  }

  private Stream<Daemon> daemons() {
    return groups.stream().flatMap(List::stream);
  }

  private synchronized List<Daemon> start(List<Program> programs) {
    checkOpen();
    List<Daemon> group = new CopyOnWriteArrayList<>();
    groups.push(group);
    programs.forEach(program -> group.add(new Daemon(program, directory, events)));
    return group;
  }

  private void awaitReady(List<Daemon> starting) {
    for (Daemon awaited : starting) {
      await(
          awaited,
          () -> {
            // One may be waiting for another that has failed.
            for (Daemon daemon : starting) {
              if (!daemon.process().isAlive()) {
                checkOpen();
                throw daemon.failureToStart();
              }
            }
            return awaited.isReady();
          });
    }
    starting.forEach(Daemon::keepAlive);
  }

  private void await(Daemon awaited, BooleanSupplier condition) {
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    while (!condition.getAsBoolean()) {
      checkOpen();
      if (System.nanoTime() - deadline > 0) {
        throw new ClusterFailure(
            "%s is not ready after %d minutes (see %s)"
                .formatted(awaited.name(), START_LIMIT.toMinutes(), awaited.log()));
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private void checkOpen() {
    if (closed) {
      throw new ClusterFailure("the cluster was stopped while it started");
    }
  }

  /** Stops each process after those that need it. */
  @Override
  public synchronized void close() {
    closed = true;
    daemons().forEach(Daemon::stopRestarting);
    for (List<Daemon> group = groups.poll(); group != null; group = groups.poll()) {
      group.stream().map(Daemon::stop).toList().forEach(CompletableFuture::join);
    }
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
