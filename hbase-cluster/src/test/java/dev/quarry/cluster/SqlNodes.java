package dev.quarry.cluster;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/**
 * Two SQL nodes on the table {@code quarry}. They are those of {@code quarry cluster} if {@code
 * -Dcluster.dir} and {@code -Dcluster.port} name one, and else start on the {@link SharedCluster}.
 */
record SqlNodes(Path directory, List<Integer> ports) {
  static final String TABLE = "quarry";
  static final Jvm QUARRY =
      new Jvm(
          SharedCluster.ROOT.resolve("sql-server/target/quarry.jar")
              + ":"
              + SharedCluster.ROOT.resolve("kv-hbase/target/quarry-hbase.jar"),
          List.of("-Xmx512m", "-XX:TieredStopAtLevel=1"));

  private static SqlNodes nodes;

  static synchronized SqlNodes get() {
    if (nodes == null) {
      Integer port = Integer.getInteger("cluster.port");
      nodes =
          port == null
              ? start(SharedCluster.get())
              : new SqlNodes(Path.of(System.getProperty("cluster.dir")), List.of(port, port + 1));
    }
    return nodes;
  }

  private static SqlNodes start(LocalCluster cluster) {
    return new SqlNodes(
        cluster.directory(), List.of(start(cluster, "sql-1"), start(cluster, "sql-2")));
  }

  private static int start(LocalCluster cluster, String name) {
    String port = cluster.ports().of(name);
    cluster.startSqlNode(
        name, QUARRY, List.of("--store=" + cluster.url(TABLE), "--port=" + port, "--insecure"));
    return Integer.parseInt(port);
  }

  String url(int node) {
    return "jdbc:mysql://127.0.0.1:" + ports.get(node) + "/?sslMode=DISABLED";
  }

  Connection connect(int node) throws SQLException {
    return DriverManager.getConnection(url(node), "root", "");
  }

  /**
   * The port of a process such as {@code master-1}, or null if the cluster has none of that name.
   */
  String portOf(String process) {
    try (Reader reader = Files.newBufferedReader(directory.resolve("ports"))) {
      Properties kept = new Properties();
      kept.load(reader);
      return kept.getProperty(process);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long pidOf(String process) throws IOException {
    return Long.parseLong(Files.readString(directory.resolve(process + ".pid")).strip());
  }
}
