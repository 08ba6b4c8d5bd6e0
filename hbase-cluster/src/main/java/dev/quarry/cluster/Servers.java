package dev.quarry.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The programs and settings of ZooKeeper, HDFS and HBase. They run in the cluster's directory. */
final class Servers {
  static final String HBASE_IS_UP = "Master has completed initialization";

  private static final List<String> SETTINGS =
      List.of("core-site.xml", "hdfs-site.xml", "hbase-site.xml", "log4j.properties");
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.reflect",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "jdk.internal.misc",
          "jdk.internal.ref",
          "sun.nio.ch");
  private static final String NAME_NODE = "org.apache.hadoop.hdfs.server.namenode.NameNode";

  /** These do little work, and the optimising compiler would take cores from those that do. */
  private static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

  private final Path directory;
  private final Storage storage;
  private final Ports ports;
  private final Jvm jvm;

  Servers(Path directory, Storage storage, Ports ports, String classPath) throws IOException {
    this.directory = directory;
    this.storage = storage;
    this.ports = ports;
    List<String> options = new ArrayList<>();
    OPENED_PACKAGES.forEach(name -> options.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    jvm =
        new Jvm(writeSettings(directory.resolve("conf")) + ":" + classPath, options)
            .with(
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-Djava.net.preferIPv4Stack=true",
                "-Dorg.apache.hbase.thirdparty.io.netty.tryReflectionSetAccessible=true",
                "-Dcluster.directory=" + directory,
                "-Dcluster.zookeeper=" + quorum(),
                "-Dcluster.files="
                    + (storage == Storage.HDFS
                        ? "hdfs://127.0.0.1:" + ports.of("name")
                        : "file://" + directory),
                "-Dcluster.durable=" + (storage == Storage.HDFS));
  }

  private Path writeSettings(Path conf) throws IOException {
    // Hadoop's servers look for their web pages, and do not start without these.
    for (String pages : List.of("hdfs", "datanode", "static")) {
      Files.createDirectories(conf.resolve("webapps").resolve(pages));
    }
    for (String name : SETTINGS) {
      try (InputStream content = Objects.requireNonNull(Servers.class.getResourceAsStream(name))) {
        Files.copy(content, conf.resolve(name), StandardCopyOption.REPLACE_EXISTING);
      }
    }
    Files.write(
        conf.resolve("zoo.cfg"),
        List.of(
            "tickTime=1000",
            "dataDir=./zookeeper",
            "clientPort=" + ports.of("zookeeper"),
            "clientPortAddress=127.0.0.1",
            "admin.enableServer=false",
            "autopurge.purgeInterval=1"));
    return conf;
  }

  String quorum() {
    return "127.0.0.1:" + ports.of("zookeeper");
  }

  Program zooKeeper() {
    return new Program(
        "zookeeper",
        jvm.with("-Xmx128m", QUICK_COMPILER),
        "org.apache.zookeeper.server.ZooKeeperServerMain",
        List.of("./conf/zoo.cfg"),
        List.of("ContainerManager: Using checkIntervalMs"));
  }

  boolean isFormatted() {
    return Files.exists(directory.resolve("name/current/VERSION"));
  }

  Program formatter() {
    return new Program(
        "format",
        jvm.with("-Xmx256m", QUICK_COMPILER),
        NAME_NODE,
        List.of("-format", "-nonInteractive"),
        List.of());
  }

  Program nameNode() {
    return new Program(
        "name",
        jvm.with("-Xmx256m", QUICK_COMPILER),
        NAME_NODE,
        List.of(),
        List.of("NameNode RPC up"));
  }

  List<Program> dataNodes() {
    return numbered(
        "data",
        3,
        name ->
            new Program(
                name,
                jvm.with("-Xmx256m", QUICK_COMPILER, "-Dcluster.process=" + name),
                "org.apache.hadoop.hdfs.server.datanode.DataNode",
                List.of("-Ddfs.datanode.address=127.0.0.1:" + ports.of(name)),
                List.of("Successfully sent block report")));
  }

  List<Program> masters() {
    return numbered(
        "master",
        storage == Storage.HDFS ? 2 : 1,
        name ->
            new Program(
                name,
                jvm.with("-Xmx512m", QUICK_COMPILER),
                "org.apache.hadoop.hbase.master.HMaster",
                List.of("-Dhbase.master.port=" + ports.of(name), "start"),
                List.of(HBASE_IS_UP, "Another master is the active master")));
  }

  List<Program> regionServers() {
    return numbered(
        "region",
        2,
        name ->
            new Program(
                name,
                storage == Storage.HDFS
                    ? jvm.with("-Xmx1500m")
                    : jvm.with("-Xmx1g", QUICK_COMPILER),
                "org.apache.hadoop.hbase.regionserver.HRegionServer",
                List.of("-Dhbase.regionserver.port=" + ports.of(name), "start"),
                List.of("Serving as localhost")));
  }

  private static List<Program> numbered(String kind, int count, Function<String, Program> program) {
    return IntStream.rangeClosed(1, count).mapToObj(n -> program.apply(kind + "-" + n)).toList();
  }
}
