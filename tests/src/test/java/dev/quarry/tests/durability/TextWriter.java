package dev.quarry.tests.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Rewrites a few texts at a time under a full-text index, and now and then builds a second one. The
 * state is the texts.
 */
final class TextWriter extends ModelledWriter<Map<String, String>> {
  private static final int ROWS = 50;
  private static final List<String> WORDS =
      List.of("basalt", "chalk", "flint", "granite", "marble", "slate");

  private final SplittableRandom random;

  TextWriter(String table, long seed) {
    super(table, Map.of());
    random = new SplittableRandom(seed);
  }

  @Override
  void create(Connection connection) throws SQLException {
    Sql.run(
        connection,
        "CREATE TABLE "
            + table
            + " (id INT PRIMARY KEY, body TEXT, FULLTEXT (body), FULLTEXT pairs (body) WITH PARSER ngram)");
  }

  @Override
  Map<String, String> write(Connection connection, Map<String, String> before) throws SQLException {
    if (random.nextInt(20) == 0) {
      Sql.run(
          connection,
          "ALTER TABLE "
              + table
              + " DROP INDEX pairs, ADD FULLTEXT pairs (body) WITH PARSER ngram, FORCE");
      return before;
    }
    Map<String, String> texts = new HashMap<>(before);
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      String id = Integer.toString(random.nextInt(ROWS));
      String text =
          random
              .ints(random.nextInt(4), 0, WORDS.size())
              .mapToObj(WORDS::get)
              .collect(Collectors.joining(" "));
      if (text.isEmpty()) {
        Sql.update(connection, "DELETE FROM " + table + " WHERE id = ?", id);
        texts.remove(id);
      } else {
        Sql.update(
            connection,
            "INSERT INTO " + table + " VALUES (?, ?) ON DUPLICATE KEY UPDATE body = ?",
            id,
            text,
            text);
        texts.put(id, text);
      }
    }
    return texts;
  }

  @Override
  Map<String, String> read(Connection connection) throws SQLException {
    Map<String, String> texts =
        Sql.query(connection, "SELECT id, body FROM " + table).stream()
            .map(row -> row.split("\\|", -1))
            .collect(Collectors.toMap(row -> row[0], row -> row[1]));
    for (String word : WORDS) {
      assertThat(
              Sql.query(
                  connection,
                  "SELECT id FROM " + table + " WHERE MATCH (body) AGAINST ('" + word + "')"))
          .as(word)
          .containsExactlyInAnyOrderElementsOf(
              texts.keySet().stream()
                  .filter(id -> texts.getOrDefault(id, "").contains(word))
                  .toList());
    }
    return texts;
  }
}
