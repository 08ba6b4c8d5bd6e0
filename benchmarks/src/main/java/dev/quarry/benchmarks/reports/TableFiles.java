package dev.quarry.benchmarks.reports;

import java.io.BufferedWriter;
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

/** Generated tables, as files of fields between vertical bars, with {@code \N} for NULL. */
public record TableFiles(Path directory, List<String> tables, List<String> definitions) {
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
    return load(
        connection, "LOAD DATA LOCAL INFILE '%2$s' INTO TABLE %1$s FIELDS TERMINATED BY '|'");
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
