package dev.quarry.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.engine.EngineOptions;
import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements whose rows take several times the memory that they are given. Answers are MySQL's. */
class SpillTest {
  private static final long QUERY_MEMORY = 8 << 20;

  private static TestServer server;
  private static Connection connection;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException, SQLException {
    server =
        new TestServer(
            directory,
            new EngineOptions(QUERY_MEMORY, 64 << 20, 2, 2000, 32_768, Long.MAX_VALUE, false));
    connection = server.connect();
    Sql.useFreshDatabase(connection, "spill");
    Sql.run(connection, "CREATE TABLE t (id INT PRIMARY KEY, text VARCHAR(200), same INT)");
    Sql.run(
        connection,
        """
        INSERT INTO t WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 399)
        SELECT a.i * 400 + b.i, SHA2((a.i * 400 + b.i) DIV 2, 512), 1 FROM n a, n b""");
  }

  @AfterAll
  static void stop() throws SQLException {
    connection.close();
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      SELECT id FROM t ORDER BY text DESC, id LIMIT 100001, 1 # 153685
      SELECT COUNT(*), SUM(n), SUM(low) FROM (SELECT COUNT(*) n, MIN(id) low FROM t GROUP BY text) g # 80000|160000|6399920000
      SELECT COUNT(DISTINCT text) FROM t # 80000
      SELECT SUM(CRC32(ids)) FROM (SELECT GROUP_CONCAT(id ORDER BY id) ids FROM t GROUP BY text) g # 171790707615507
      SELECT COUNT(*), SUM(a.id * b.id) FROM t a JOIN t b ON a.text = b.text # 320000|2730641066640000
      SELECT COUNT(*) FROM t WHERE text NOT IN (SELECT text FROM t WHERE id > 999) # 1000
      SELECT COUNT(*), MAX(LEFT(GREATEST(a.text, b.text), 4)) FROM t a JOIN t b ON a.same = b.same + (b.id > 1) * b.id # 320000|fffe
      SELECT SUM(n * id) FROM (SELECT id, SUM(id) OVER (ORDER BY text, id ROWS 40 PRECEDING) n FROM t) w # 42494048954462548
      """)
  void answers(String sql, String expected) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      assertThat(Sql.rows(result)).containsExactly(expected);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFailureClosesTheFiles() throws IOException {
    assertThatThrownBy(
            () ->
                Sql.run(
                    connection,
                    "SELECT MAX(EXP(n)) FROM (SELECT ROW_NUMBER() OVER (ORDER BY text) AS n FROM t) r"))
        .hasMessageContaining("out of range");
    assertThat(spillFiles()).isEmpty();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aClientThatVanishesLeavesNoFile() throws IOException, SQLException, InterruptedException {
    Connection reader = server.connect();
    Statement statement = reader.createStatement();
    statement.setFetchSize(Integer.MIN_VALUE);
    statement.executeQuery("SELECT text, REPEAT(text, 10) FROM spill.t ORDER BY text").next();
    // They have no name even now, so a crash leaves none either.
    assertThat(spillFiles()).isNotEmpty().allMatch(file -> file.endsWith("(deleted)"));
    reader.abort(Runnable::run);
    for (int tries = 0; tries < 1000 && !spillFiles().isEmpty(); tries++) {
      Thread.sleep(10);
    }
    assertThat(spillFiles()).isEmpty();
  }

  private static List<String> spillFiles() throws IOException {
    List<String> files = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          files.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // Then it is not left over.
        }
      }
    }
    return files.stream().filter(file -> file.contains("/scratch/spill-")).toList();
  }
}
