package dev.quarry.tests.logic;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a data directory of each released format, and reads all of it. {@code -Dfreeze=NAME} stores
 * a new one.
 */
class StoredFormatTest {
  private static final Path FORMATS = Path.of("src/test/formats");
  private static final Path SCRIPT = FORMATS.resolve("everything.test");
  private static final String DATABASE = SqlLogicTest.databaseFor(SCRIPT);
  private static final String END_OF_WRITES = "# The stored directories hold all of the above.";

  @TempDir Path temporary;

  @TestFactory
  List<DynamicTest> directories() throws IOException, SQLException {
    List<Block> blocks = Block.parse(SCRIPT);
    int writes = Iterables.indexOf(blocks, block -> block.comments().contains(END_OF_WRITES));
    String name = System.getProperty("freeze");
    if (name != null) {
      freeze(blocks.subList(0, writes), FORMATS.resolve(name + ".zip"));
    }
    try (Stream<Path> files = Files.list(FORMATS)) {
      List<Path> archives =
          files.filter(file -> file.toString().endsWith(".zip")).sorted().toList();
      assertThat(archives).isNotEmpty();
      return archives.stream()
          .map(
              archive ->
                  DynamicTest.dynamicTest(
                      archive.getFileName().toString(),
                      () -> read(archive, blocks.subList(writes, blocks.size()))))
          .toList();
    }
  }

  private void freeze(List<Block> writes, Path archive) throws IOException, SQLException {
    Path directory = temporary.resolve("new");
    // The first stop puts the first half into a table file. The rest stays in the log, as after a
    // kill.
    for (List<Block> half : Lists.partition(writes, writes.size() / 2 + 1)) {
      try (TestServer server = new TestServer(directory, TestServer.DEFAULTS);
          Connection connection = server.connect(Sql.PLAIN_DRIVER)) {
        Sql.run(connection, "CREATE DATABASE IF NOT EXISTS " + DATABASE);
        connection.setCatalog(DATABASE);
        check(half, connection);
        Files.deleteIfExists(archive);
        try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
          copy(directory, zip.getPath("/data"));
        }
      }
    }
  }

  private void read(Path archive, List<Block> reads) throws IOException, SQLException {
    Path directory = temporary.resolve(archive.getFileName());
    try (FileSystem zip = FileSystems.newFileSystem(archive)) {
      copy(zip.getPath("/data"), directory);
    }
    try (TestServer server = new TestServer(directory, TestServer.DEFAULTS);
        Connection connection = server.connect(Sql.PLAIN_DRIVER)) {
      connection.setCatalog(DATABASE);
      check(reads, connection);
    }
  }

  private static void check(List<Block> blocks, Connection connection) {
    SoftAssertions softly = new SoftAssertions();
    blocks.forEach(
        block -> softly.assertThat(block.runOn(connection).text()).isEqualTo(block.text()));
    softly.assertAll();
  }

  private static void copy(Path source, Path target) throws IOException {
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, target.resolve(source.relativize(file).toString()));
      }
    }
  }
}
