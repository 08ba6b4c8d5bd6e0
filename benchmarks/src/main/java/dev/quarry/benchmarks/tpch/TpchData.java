package dev.quarry.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.UnaryOperator;

/** The tables of TPC-H at one scale, as files of fields between vertical bars. */
public record TpchData(Path directory, double scale) {
  /** InnoDB's size for the data at scale 1, with room to spare. */
  private static final int BUFFER_POOL_MEGABYTES_PER_SCALE = 2000;

  /** Generates the files that are not there yet. */
  public static TpchData generate(Path workDirectory, double scale) throws IOException {
    TpchData data =
        new TpchData(Files.createDirectories(workDirectory.resolve("tpch-" + scale)), scale);
    for (TpchTable<?> table : TpchTable.getTables()) {
      if (Files.exists(data.file(table))) {
        continue;
      }
      Path draft = data.directory.resolve("draft");
      try (BufferedWriter out = Files.newBufferedWriter(draft)) {
        for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
          String line = row.toLine();
          out.append(line, 0, line.length() - "|".length()).append('\n');
        }
      }
      Files.move(draft, data.file(table), StandardCopyOption.ATOMIC_MOVE);
    }
    return data;
  }

  long bufferPoolMegabytes() {
    return Math.max(128, Math.round(scale * BUFFER_POOL_MEGABYTES_PER_SCALE));
  }

  public Path file(TpchTable<?> table) {
    return directory.resolve(table.getTableName() + ".tbl");
  }

  /** Returns the seconds that it took. */
  double loadIntoServer(Connection connection) throws IOException, SQLException {
    return load(
        connection, "LOAD DATA LOCAL INFILE '%2$s' INTO TABLE %1$s FIELDS TERMINATED BY '|'");
  }

  double loadIntoDuckDb(Connection connection) throws IOException, SQLException {
    return load(connection, "COPY %1$s FROM '%2$s' (DELIMITER '|', HEADER false)");
  }

  private double load(Connection connection, String template) throws IOException, SQLException {
    createTables(connection, UnaryOperator.identity());
    try (Statement statement = connection.createStatement()) {
      long start = System.nanoTime();
      for (TpchTable<?> table : TpchTable.getTables()) {
        statement.execute(
            template.formatted(table.getTableName(), file(table).toString().replace("'", "''")));
      }
      return (System.nanoTime() - start) / 1e9;
    }
  }

  public static void createTables(Connection connection, UnaryOperator<String> dialect)
      throws IOException, SQLException {
    String schema = Resources.toString(Resources.getResource(TpchData.class, "schema.sql"), UTF_8);
    try (Statement statement = connection.createStatement()) {
      for (String definition : TpchQuery.statementsOf(schema)) {
        statement.execute(dialect.apply(definition));
      }
    }
  }
}
