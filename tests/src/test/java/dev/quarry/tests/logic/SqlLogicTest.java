package dev.quarry.tests.logic;

import dev.quarry.planner.Optimization;
import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each file with the optimisations on, all off, and each off alone. {@code -Dsql=NAME} picks
 * files, and {@code -Dbrief} leaves out the runs with one optimisation off. {@code
 * -Dcluster.port=N} runs them on the two nodes of {@code quarry cluster} instead.
 */
class SqlLogicTest {
  private static TestServer ordinary;
  private static TestServer tiny;
  private static TestServer spilling;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    ordinary = new TestServer(directory.resolve("ordinary"), TestServer.DEFAULTS);
    tiny = new TestServer(directory.resolve("tiny"), TestServer.TINY_THRESHOLDS);
    spilling = new TestServer(directory.resolve("spilling"), TestServer.SPILLING);
  }

  @AfterAll
  static void stop() {
    ordinary.close();
    tiny.close();
    spilling.close();
  }

  static String databaseFor(Path file) {
    return file.getFileName().toString().replace(".test", "").replace('-', '_') + "_test";
  }

  @TestFactory
  List<DynamicTest> files() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/test/sql"))) {
      return files
          .filter(
              file ->
                  file.toString().endsWith(".test")
                      && file.toString().contains(System.getProperty("sql", "")))
          .sorted()
          .map(
              file ->
                  DynamicTest.dynamicTest(file.getFileName().toString(), () -> checkEveryWay(file)))
          .toList();
    }
  }

  private static void checkEveryWay(Path file) throws IOException, SQLException {
    List<Block> blocks = Block.parse(file);
    Integer clusterPort = Integer.getInteger("cluster.port");
    if (clusterPort != null) {
      check(file, blocks, clusterPort, "the first node", "");
      check(file, blocks, clusterPort + 1, "the second node", "ALL");
      return;
    }
    check(file, blocks, ordinary, "");
    check(file, blocks, ordinary, "ALL");
    check(file, blocks, spilling, "");
    check(file, blocks, spilling, "ALL");
    check(file, blocks, tiny, "");
    if (Boolean.getBoolean("brief")) {
      return;
    }
    for (Optimization optimization : Optimization.values()) {
      check(file, blocks, tiny, optimization.name());
    }
  }

  private static void check(Path file, List<Block> blocks, TestServer server, String disabled)
      throws SQLException {
    String thresholds = server == tiny ? "tiny" : server == spilling ? "spilling" : "ordinary";
    check(file, blocks, server.port(), thresholds + " thresholds", disabled);
  }

  private static void check(Path file, List<Block> blocks, int port, String server, String disabled)
      throws SQLException {
    SoftAssertions softly = new SoftAssertions();
    try (Connection connection = Sql.connectToMySql(port)) {
      Sql.useFreshDatabase(connection, databaseFor(file));
      Sql.run(connection, "SET quarry_disabled_optimizations = '" + disabled + "'");
      for (Block block : blocks) {
        softly
            .assertThat(block.runOn(connection).text())
            .as("%s:%d, %s, off: [%s]", file, block.line(), server, disabled)
            .isEqualTo(block.text());
      }
    }
    softly.assertAll();
  }
}
