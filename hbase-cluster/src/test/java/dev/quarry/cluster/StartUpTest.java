package dev.quarry.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.quarry.tests.Sql;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How nodes and clusters start, and why they refuse to. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StartUpTest {
  private final List<Process> started = new ArrayList<>();

  @TempDir Path directory;

  @AfterEach
  void stop() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }

  private BufferedReader serve(String node, String... flags) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("serve", "--port=0", "--data-dir=" + directory.resolve(node)));
    arguments.addAll(List.of(flags));
    Program program =
        new Program(node, SqlNodes.QUARRY, "dev.quarry.server.cli.Main", arguments, List.of());
    Process process = new ProcessBuilder(program.command()).redirectErrorStream(true).start();
    started.add(process);
    return process.inputReader(UTF_8);
  }

  private void assertRefused(String words, String node, String... flags) throws Exception {
    assertThat(serve(node, flags).lines())
        .singleElement()
        .asString()
        .startsWith("quarry: ")
        .contains(words);
    assertThat(started.get(started.size() - 1).waitFor()).isEqualTo(1);
  }

  private static int portIn(BufferedReader output) throws IOException {
    String line = output.readLine();
    assertThat(line).startsWith("Quarry is ready on 127.0.0.1:");
    return Integer.parseInt(line.replaceFirst(".*?:(\\d+).*", "$1"));
  }

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  @Test
  void nodesThatStartTogetherAgreeOnRootsPassword() throws Exception {
    String store = "--store=" + SharedCluster.get().url("together");
    List<BufferedReader> outputs = List.of(serve("one", store), serve("two", store));
    List<Integer> ports = List.of(portIn(outputs.get(0)), portIn(outputs.get(1)));
    List<Path> files =
        Stream.of("one", "two")
            .map(node -> directory.resolve(node + "/client.cnf"))
            .filter(Files::exists)
            .toList();
    assertThat(files).hasSize(1);
    String password = Files.readAllLines(files.get(0)).get(2).replace("password=", "");
    for (int port : ports) {
      String url = "jdbc:mysql://127.0.0.1:" + port;
      try (Connection connection = DriverManager.getConnection(url, "root", password)) {
        assertThat(Sql.query(connection, "SELECT 1")).containsExactly("1");
      }
      assertThat(Sql.errorOf(() -> DriverManager.getConnection(url, "root", "").close()))
          .isEqualTo(1045);
    }
    assertRefused("in use by another node", "one", store);
    assertRefused("needs --store", "one");
    assertRefused("SERIALIZABLE", "three", store, "--transaction-isolation=SERIALIZABLE");
  }

  @Test
  void nodeNamesAClusterThatDoesNotAnswer() throws Exception {
    SharedCluster.assumeJavaThatRunsHBase();
    try (ServerSocket silent = listen()) {
      assertRefused(
          "no ZooKeeper answers",
          "node",
          "--store=hbase://127.0.0.1:" + silent.getLocalPort() + "/q");
    }
  }

  @Test
  void nodeNamesAMissingRegionJar() throws Exception {
    SharedCluster.assumeJavaThatRunsHBase();
    Consumer<String> progress = System.err::println;
    try (LocalCluster bare =
        new LocalCluster(
            directory.resolve("bare"),
            Storage.LOCAL_FILES,
            SharedCluster.HBASE_JARS,
            Set.of(),
            progress)) {
      bare.startHBase();
      assertRefused("lack quarry-region.jar", "node", "--store=" + bare.url("q"));
    }
  }

  @Test
  void nodeLeavesALocalDatabaseAlone() throws Exception {
    Files.writeString(Files.createDirectory(directory.resolve("local")).resolve("FORMAT"), "2\n");
    assertRefused("holds a database of its own", "local", "--store=hbase://127.0.0.1:1/q");
  }

  @Test
  void newerJavaIsRefusedByName() throws Exception {
    assumeTrue(Runtime.version().feature() > LocalCluster.NEWEST_JAVA, "only for a newer Java");
    assertRefused("needs Java 17 to", "node", "--store=hbase://127.0.0.1:1/q");
    assertThatThrownBy(this::newCluster).hasMessageContaining("needs Java 17 to");
  }

  private LocalCluster newCluster() throws IOException {
    return new LocalCluster(
        directory, Storage.LOCAL_FILES, SharedCluster.HBASE_JARS, Set.of(), System.err::println);
  }

  @Test
  void clusterNamesTheProcessThatFailed() throws Exception {
    SharedCluster.assumeJavaThatRunsHBase();
    newCluster().close();
    try (ServerSocket taken = listen()) {
      Files.writeString(directory.resolve("ports"), "zookeeper=" + taken.getLocalPort());
      try (LocalCluster cluster = newCluster()) {
        assertThatThrownBy(cluster::startHBase)
            .isInstanceOf(ClusterFailure.class)
            .hasMessageContainingAll(
                "zookeeper did not start", "Address already in use", "zookeeper.log");
      }
    }
    assertThat(directory.resolve("zookeeper.pid")).doesNotExist();
  }

  @Test
  void clusterLeavesOtherFilesAlone() throws Exception {
    SharedCluster.assumeJavaThatRunsHBase();
    Files.writeString(directory.resolve("letter"), "");
    assertThatThrownBy(this::newCluster).hasMessageContaining("neither empty nor");
  }
}
