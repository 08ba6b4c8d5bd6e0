package dev.quarry.tests.logic;

import dev.quarry.tests.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** One statement of a test file with its outcome, and the comments above it. */
record Block(int line, List<String> comments, String header, String sql, List<String> rows) {
  private static final String SEPARATOR = "----";

  /** Starts a comment that says the same in SQL that MySQL has. */
  private static final String STAND_IN = "# In MySQL: ";

  /** Marks a block whose outcome MySQL cannot give, such as a refusal. */
  private static final String OWN = "# Not in MySQL.";

  static List<Block> parse(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    List<Block> blocks = new ArrayList<>();
    for (int start = 0, end; start < lines.size(); start = end + 1) {
      int blank = lines.subList(start, lines.size()).indexOf("");
      end = blank < 0 ? lines.size() : start + blank;
      if (end > start) {
        blocks.add(of(start + 1, lines.subList(start, end)));
      }
    }
    return blocks;
  }

  private static Block of(int line, List<String> lines) {
    List<String> comments = lines.stream().takeWhile(text -> text.startsWith("#")).toList();
    List<String> body = lines.subList(comments.size() + 1, lines.size());
    List<String> sql = body.stream().takeWhile(text -> !text.equals(SEPARATOR)).toList();
    List<String> rows = body.stream().skip(sql.size() + 1L).toList();
    return new Block(line, comments, lines.get(comments.size()), String.join("\n", sql), rows);
  }

  boolean isQuery() {
    return header.startsWith("query");
  }

  /** The same block with the outcome that a server gives. */
  Block runOn(Connection connection) {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      if (statement.execute(sql) && !header.equals("statement ok")) {
        return withOutcome(isQuery() ? header : "query rowsort", rowsOf(statement.getResultSet()));
      }
      return withOutcome(
          header.startsWith("statement count")
              ? "statement count " + statement.getUpdateCount()
              : "statement ok",
          List.of());
    } catch (SQLException e) {
      return new Block(line, comments, "statement error " + e.getErrorCode(), sql, List.of());
    }
  }

  private List<String> rowsOf(ResultSet result) throws SQLException {
    List<String> found = Sql.rows(result);
    found.replaceAll(row -> row.isEmpty() ? "(empty)" : row.replace("\n", "\\n"));
    if (!isQuery() || header.contains("rowsort")) {
      Collections.sort(found);
    }
    if (header.contains("labels")) {
      StringJoiner labels = new StringJoiner("|");
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        labels.add(result.getMetaData().getColumnLabel(column));
      }
      found.add(0, labels.toString());
    }
    return found;
  }

  private Block withOutcome(String newHeader, List<String> newRows) {
    return new Block(line, comments, newHeader, sql, newRows);
  }

  String text() {
    List<String> lines = new ArrayList<>(comments);
    lines.add(header);
    lines.add(sql);
    if (isQuery()) {
      lines.add(SEPARATOR);
      lines.addAll(rows);
    }
    return String.join("\n", lines) + "\n";
  }

  /**
   * The block with the outcome that MySQL gives, for its statement or for the one that stands in.
   */
  Block recordOn(Connection mySql) {
    if (comments.contains(OWN)) {
      return this;
    }
    String standIn =
        comments.stream()
            .filter(comment -> comment.startsWith(STAND_IN))
            .map(comment -> comment.substring(STAND_IN.length()))
            .findFirst()
            .orElse(sql);
    Block outcome = new Block(line, comments, header, standIn, rows).runOn(mySql);
    return withOutcome(outcome.header, outcome.rows);
  }
}
