package dev.quarry.tests.hunt;

import java.util.ArrayList;
import java.util.List;

/** The stored functions that expressions call, and random triggers. */
final class Programs {
  static final List<Step> FUNCTIONS =
      List.of(
          Step.of(
              """
              CREATE FUNCTION triangle(n BIGINT) RETURNS BIGINT DETERMINISTIC BEGIN DECLARE s BIGINT DEFAULT 0; \
              WHILE n > 0 DO SET s = s + n, n = n - 1; END WHILE; RETURN s + n; END"""),
          Step.of(
              """
              CREATE FUNCTION first_letter(s TEXT) RETURNS VARCHAR(1) DETERMINISTIC \
              IF s > 'a' THEN RETURN LEFT(s, 1); ELSE RETURN NULLIF('a', s); END IF"""),
          Step.of(
              """
              CREATE FUNCTION look_up(n BIGINT) RETURNS BIGINT READS SQL DATA BEGIN DECLARE found BIGINT; \
              DECLARE CONTINUE HANDLER FOR NOT FOUND SET found = -1; \
              SELECT j INTO found FROM t3 WHERE i = n ORDER BY id LIMIT 1; RETURN found; END"""));

  /** What the triggers have seen. */
  static final Step JOURNAL = Step.of("CREATE TABLE journal (what TEXT, id INT, s VARCHAR(8))");

  private Programs() {}

  /** None depends on the order in which a write takes its rows. */
  static List<Step> triggers(String table, Values values) {
    List<Step> triggers = new ArrayList<>();
    for (String time : List.of("BEFORE", "AFTER")) {
      for (String write : List.of("INSERT", "UPDATE", "DELETE")) {
        if (values.oneIn(5)) {
          String name = String.join("_", table, time, write);
          String row = write.equals("DELETE") ? "OLD" : "NEW";
          String column = values.pick(Vocabulary.STORED).name();
          String action =
              time.equals("AFTER") || write.equals("DELETE")
                  ? "INSERT INTO journal VALUES ('%s', %2$s.id, %2$s.s)".formatted(name, row)
                  : "SET NEW." + column + (write.equals("UPDATE") ? " = OLD." + column : " = NULL");
          triggers.add(
              Step.of(
                  "CREATE TRIGGER %s %s %s ON %s FOR EACH ROW IF {0} OR %s.id %% 2 THEN %s; END IF"
                      .formatted(name, time, write, table, row, action),
                  values.range(row)));
        }
      }
    }
    return triggers;
  }
}
