package dev.quarry.tests.hunt;

import dev.quarry.tests.hunt.Term.Sort;
import java.util.List;
import java.util.StringJoiner;

/** A table with a full-text and a multi-valued index, its writes, and searches of it. */
final class Documents {
  static final Step TABLE =
      Step.of(
          """
          CREATE TABLE doc (id INT PRIMARY KEY, i INT, body TEXT, tags JSON, KEY (i), FULLTEXT (body), \
          KEY ((CAST(tags AS SIGNED ARRAY))))""");

  private static final List<String> WORDS = List.of("slate", "SLATE", "granite", "grand", "marble");

  private final Values values;

  Documents(Values values) {
    this.values = values;
  }

  Step write() {
    String id = values.pick("1", "2", "3", "4", "5", "6", "7", "8");
    return Step.of(
        values.pick(
            replace(id),
            replace(id),
            replace(id),
            "UPDATE doc SET body = " + body() + " WHERE i = " + number(),
            "UPDATE doc SET tags = " + tags() + " WHERE " + number() + " MEMBER OF (tags)",
            "DELETE FROM doc WHERE id = " + id));
  }

  private String replace(String id) {
    return "REPLACE INTO doc VALUES (" + String.join(", ", id, number(), body(), tags()) + ")";
  }

  private String number() {
    return values.pick("0", "1", "2", "3");
  }

  private String body() {
    StringJoiner body = new StringJoiner(" ", "'", "'");
    while (!values.oneIn(4)) {
      body.add(values.pick(WORDS));
    }
    return values.oneIn(8) ? "NULL" : body.toString();
  }

  private String tags() {
    StringJoiner tags = new StringJoiner(", ", "'[", "]'");
    while (!values.oneIn(3)) {
      tags.add(number());
    }
    return tags.toString();
  }

  /** A search that is spelt out with LIKE, and that Quarry is also asked through the indexes. */
  Step search() {
    String one = values.pick(WORDS);
    String other = values.pick(WORDS);
    String first = number();
    String second = number();
    List<String> pair =
        values.pick(
            List.of(
                List.of(
                    "(" + has(one) + " OR " + has(other) + ")",
                    "MATCH (body) AGAINST ('" + one + " " + other + "')"),
                List.of(
                    "(" + has(one) + " AND " + has(other) + ")", match("+" + one + " +" + other)),
                List.of(
                    "(" + has(one) + " AND NOT " + has(other) + ")",
                    match("+" + one + " -" + other)),
                List.of(has(one + " " + other), match("\"" + one + " " + other + "\"")),
                List.of(has("gran%"), match("gran*")),
                List.of(tagged(first), first + " MEMBER OF (tags)"),
                List.of(
                    "(" + tagged(first) + " AND " + tagged(second) + ")",
                    "JSON_CONTAINS(tags, '[" + first + ", " + second + "]')"),
                List.of(
                    "(" + tagged(first) + " OR " + tagged(second) + ")",
                    "JSON_OVERLAPS(tags, '[" + first + ", " + second + "]')")));
    String query =
        values.pick(
            "SELECT doc.id FROM doc WHERE %s",
            "SELECT doc.id FROM doc WHERE %s OR i = 1",
            "SELECT i, COUNT(*) FROM doc WHERE %s AND i > 0 GROUP BY i",
            "SELECT doc.id FROM doc WHERE %s ORDER BY id DESC LIMIT 2",
            "SELECT doc.id, t1.id FROM doc JOIN t1 USING (i) WHERE %s AND {0}",
            "SELECT doc.id, t1.id FROM t1 LEFT JOIN doc ON t1.i = doc.i AND %s WHERE {0}",
            "SELECT id FROM t1 WHERE {0} OR i IN (SELECT i FROM doc WHERE %s)");
    return new Step(
        Term.clause(query.formatted(pair.get(0)), values.value(Sort.CONDITION, List.of("t1"), 0)),
        Way.written(query.formatted(pair.get(1))));
  }

  private static String has(String words) {
    return "CONCAT(' ', body, ' ') LIKE '% " + words + " %'";
  }

  private static String match(String search) {
    return "MATCH (body) AGAINST ('" + search + "' IN BOOLEAN MODE)";
  }

  private static String tagged(String number) {
    return "CAST(tags AS CHAR) LIKE '%" + number + "%'";
  }
}
