package dev.quarry.tests.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A server that may read and write the files of one directory. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FileFixture {
  Path files;
  TestServer server;
  Connection connection;

  @BeforeAll
  void start(@TempDir Path directory) throws IOException, SQLException {
    files = Files.createDirectory(directory.resolve("files"));
    server = new TestServer(directory.resolve("data"), TestServer.DEFAULTS);
    server.engine().globals().describe(SystemVariable.SECURE_FILE_PRIV, files.toString());
    connection = server.connect(Sql.PLAIN_DRIVER);
  }

  @BeforeEach
  void clean() throws IOException, SQLException {
    MoreFiles.deleteDirectoryContents(files, RecursiveDeleteOption.ALLOW_INSECURE);
    Sql.useFreshDatabase(connection, "d");
  }

  @AfterAll
  void stop() throws SQLException {
    connection.close();
    server.close();
  }

  void save(String name, String text) throws IOException {
    Files.writeString(files.resolve(name), text);
  }

  String contents(String name) throws IOException {
    return Files.readString(files.resolve(name));
  }

  void run(String... statements) throws SQLException {
    Sql.run(connection, statements);
  }

  List<String> query(String sql) throws SQLException {
    return Sql.query(connection, sql);
  }

  /** The names and types of the table that a query makes. */
  List<String> columnsOf(String sql) throws SQLException {
    run("DROP TABLE IF EXISTS made", "CREATE TABLE made AS " + sql);
    return query(
        "SELECT CONCAT(LOWER(COLUMN_NAME), ' ', COLUMN_TYPE) FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = 'd' AND TABLE_NAME = 'made' ORDER BY ORDINAL_POSITION");
  }

  void assertFails(String sql, int number, String... words) {
    SQLException error = assertThrows(SQLException.class, () -> run(sql), sql);
    assertThat(error.getErrorCode()).as(error.getMessage()).isEqualTo(number);
    Stream.of(words).forEach(part -> assertThat(error.getMessage()).contains(part));
  }
}
