package dev.quarry.benchmarks.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import com.mysql.cj.jdbc.JdbcStatement;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Generated tables, as files of fields between vertical bars, with {@code \N} for NULL. */
public record TableFiles(Path directory, List<String> tables, List<String> definitions) {
  private static final String LOAD_DATA =
      "LOAD DATA LOCAL INFILE '%2$s' INTO TABLE %1$s FIELDS TERMINATED BY '|'";

  /** Writes a table's lines. */
  public interface Generator {
    void write(Writer out) throws IOException;
  }

  /** Makes a table's file, unless it is there. */
  public void generate(String table, Generator generator) throws IOException {
    if (!Files.exists(file(table))) {
      Path draft = Files.createDirectories(directory).resolve("draft");
      try (BufferedWriter out = Files.newBufferedWriter(draft)) {
        generator.write(out);
      }
      Files.move(draft, file(table), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  public Path file(String table) {
    return directory.resolve(table + ".tbl");
  }

  /** Returns the seconds that it took. */
  public double loadIntoServer(Connection connection) throws SQLException {
    return load(connection, LOAD_DATA);
  }

  /** The same, with a statement for each so many rows. */
  double loadIntoServer(Connection connection, int batchRows) throws IOException, SQLException {
    createTables(connection, UnaryOperator.identity());
    long start = System.nanoTime();
    for (String table : tables) {
      try (Stream<String> lines = Files.lines(file(table));
          JdbcStatement statement = connection.createStatement().unwrap(JdbcStatement.class)) {
        for (var batches = Iterators.partition(lines.iterator(), batchRows); batches.hasNext(); ) {
          statement.setLocalInfileInputStream(
              new ByteArrayInputStream(String.join("\n", batches.next()).getBytes(UTF_8)));
          statement.execute(LOAD_DATA.formatted(table, "batch"));
        }
      }
    }
    return (System.nanoTime() - start) / 1e9;
  }

  double loadIntoDuckDb(Connection connection) throws SQLException {
    return load(connection, "COPY %1$s FROM '%2$s' (DELIMITER '|', HEADER false, NULL '\\N')");
  }

  public void createTables(Connection connection, UnaryOperator<String> dialect)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String definition : definitions) {
        statement.execute(dialect.apply(definition));
      }
    }
  }

  private double load(Connection connection, String template) throws SQLException {
    createTables(connection, UnaryOperator.identity());
    try (Statement statement = connection.createStatement()) {
      long start = System.nanoTime();
      for (String table : tables) {
        statement.execute(template.formatted(table, file(table).toString().replace("'", "''")));
      }
      return (System.nanoTime() - start) / 1e9;
    }
  }
}
