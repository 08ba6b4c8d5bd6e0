package dev.quarry.benchmarks.wide;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Statements that are timed together. */
record Feature(String name, List<String> statements) {
  static List<String> linesOf(String resource) throws IOException {
    return Resources.readLines(Resources.getResource(Feature.class, resource), UTF_8);
  }

  static List<Feature> all() throws IOException {
    return linesOf("features.txt").stream()
        .filter(line -> !line.startsWith("#"))
        .map(Splitter.on(" ;; ")::splitToList)
        .map(parts -> new Feature(parts.get(0), parts.subList(1, parts.size())))
        .toList();
  }

  /** Runs the statements once, reads their results, and returns the count of rows. */
  long run(Connection connection, boolean prepares, int number) throws SQLException {
    long rows = 0;
    for (String sql : statements) {
      if (prepares) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
          for (int i = CharMatcher.is('?').countIn(sql); i > 0; i--) {
            statement.setInt(i, number);
          }
          rows += statement.execute() ? read(statement) : 0;
        }
      } else {
        try (Statement statement = connection.createStatement()) {
          rows +=
              statement.execute(sql.replace("?", Integer.toString(number))) ? read(statement) : 0;
        }
      }
    }
    return rows;
  }

  private static long read(Statement statement) throws SQLException {
    long rows = 0;
    try (ResultSet result = statement.getResultSet()) {
      for (; result.next(); rows++) {
        result.getString(1);
      }
    }
    return rows;
  }
}
