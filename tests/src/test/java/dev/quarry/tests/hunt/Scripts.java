package dev.quarry.tests.hunt;

import dev.quarry.tests.hunt.Term.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Generates a schema, its rows, and then queries with writes between them. */
final class Scripts {
  private static final int DEPTH = 3;
  private static final int MAX_ROWS = 12;
  private static final String COLUMNS = "id, i, j, u, d, s, c, t";

  private final Random random;
  private final Values values;
  private int nextId;

  private Scripts(long seed) {
    random = new Random(seed);
    values = new Values(random);
  }

  static List<Step> generate(long seed, int statements) {
    Scripts scripts = new Scripts(seed);
    List<Step> steps = new ArrayList<>();
    for (String table : Values.TABLES) {
      steps.add(scripts.table(table));
      for (int rows = scripts.random.nextInt(MAX_ROWS); rows > 0; rows--) {
        steps.add(scripts.insert(table));
      }
    }
    while (steps.size() < statements) {
      steps.add(scripts.values.oneIn(10) ? scripts.write() : scripts.query());
    }
    return steps;
  }

  private Step table(String name) {
    StringBuilder keys =
        new StringBuilder(
            values.pick("", ", PRIMARY KEY (id)", ", PRIMARY KEY (id)", ", UNIQUE (id)"));
    for (int left = random.nextInt(4); left > 0; left--) {
      keys.append(", KEY (")
          .append(
              values.pick(
                  "i", "j", "u", "d", "s", "c", "t", "i, j", "s, i", "j DESC, t", "u, d DESC"))
          .append(')');
    }
    return new Step(
        Term.clause(
            "CREATE TABLE "
                + name
                + " (id INT NOT NULL, i INT, j BIGINT, u INT UNSIGNED, d DECIMAL(6,2),"
                + " s VARCHAR(8), c CHAR(4), t DATE"
                + keys
                + ")"));
  }

  private Step insert(String table) {
    String row =
        Stream.of(
                Sort.INTEGER,
                Sort.INTEGER,
                Sort.INTEGER,
                Sort.DECIMAL,
                Sort.TEXT,
                Sort.TEXT,
                Sort.DATE)
            .map(values::literal)
            .collect(Collectors.joining(", "));
    return new Step(
        Term.clause("INSERT IGNORE INTO " + table + " VALUES (" + nextId++ + ", " + row + ")"));
  }

  /** Writes have no subqueries or arithmetic, so that every plan succeeds. */
  private Step write() {
    String table = values.pick(Values.TABLES);
    Term filter = values.condition(List.of(table), 0);
    return switch (random.nextInt(7)) {
      case 0 ->
          new Step(Term.clause("DELETE FROM " + table + " WHERE {0} ORDER BY id LIMIT 2", filter));
      case 1 ->
          new Step(
              Term.clause(
                  "UPDATE "
                      + table
                      + " SET "
                      + values.pick("i", "j")
                      + " = "
                      + values.literal(Sort.INTEGER)
                      + " WHERE {0}",
                  filter));
      case 2 ->
          new Step(
              Term.clause(
                  "UPDATE " + table + " SET s = " + values.literal(Sort.TEXT) + " WHERE {0}",
                  filter));
      case 3 -> new Step(Term.clause(values.pick("BEGIN", "COMMIT", "ROLLBACK")));
      default -> insert(table);
    };
  }

  private Step query() {
    List<String> tables = new ArrayList<>();
    Term from = from(tables);
    Term filter = values.condition(tables, DEPTH);
    Term first = values.value(values.pick(Values.SORTS), tables, DEPTH - 1);
    Term second = values.value(Sort.INTEGER, tables, 1);
    String rows = " FROM {0} WHERE {1}";
    String plain = "SELECT {2} AS x, {3} AS y" + rows;
    String template =
        switch (random.nextInt(9)) {
          case 0 -> "SELECT DISTINCT {2}, {3}" + rows;
          case 1 ->
              "SELECT x, COUNT(*), SUM(y), COUNT(DISTINCT y), AVG(y) FROM ("
                  + plain
                  + ") q GROUP BY x"
                  + values.pick("", " HAVING MAX(y) > 1");
          case 2 -> "SELECT COUNT(*), MIN({2}), MAX({2}), SUM({3})" + rows;
          case 3 ->
              plain
                  + values.pick(" ORDER BY x, y", " ORDER BY y DESC, x DESC")
                  + values.pick(" LIMIT 3", " LIMIT 2, 2");
          case 4 ->
              "SELECT x, y, RANK() OVER w, SUM(y) OVER w FROM ("
                  + plain
                  + ") q WINDOW w AS ("
                  + values.pick("PARTITION BY x ORDER BY y", "ORDER BY x DESC")
                  + ")";
          case 5 ->
              plain
                  + values.pick(" UNION", " EXCEPT", " INTERSECT", " EXCEPT ALL")
                  + " SELECT {2}, 1 FROM {0}";
          default -> plain;
        };
    if (template.equals(plain) && values.oneIn(2)) {
      String all = "SELECT {2}, {3} FROM {0}";
      return new Step(
          Term.clause(all, from, filter, first, second),
          all
              + " WHERE {1} UNION ALL "
              + all
              + " WHERE NOT {1} UNION ALL "
              + all
              + " WHERE {1} IS NULL");
    }
    return new Step(Term.clause(template, from, filter, first, second));
  }

  private Term from(List<String> tables) {
    Term from = source(tables);
    while (tables.size() < 4 && values.oneIn(2)) {
      List<String> right = new ArrayList<>();
      Term source = values.oneIn(6) ? from(right) : source(right);
      String operand = right.size() > 1 ? "({1})" : "{1}";
      Term equality = values.join(tables, right);
      tables.addAll(right);
      Term other = values.condition(tables, 1);
      Term on =
          values.oneIn(2)
              ? equality
              : Term.of(
                  Sort.CONDITION,
                  values.pick("({0} AND {1})", "({0} AND {1})", "({0} OR {1})", "{1}"),
                  equality,
                  other);
      from =
          Term.clause(
              "{0} "
                  + values.pick("JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN")
                  + " "
                  + operand
                  + " ON {2}",
              from,
              source,
              on);
    }
    return from;
  }

  private Term source(List<String> tables) {
    String table = values.pick(Values.TABLES);
    String alias = values.alias();
    tables.add(alias);
    if (!values.oneIn(5)) {
      return Term.clause(table + " " + alias);
    }
    List<String> own = List.of(table);
    String items = values.pick(COLUMNS, COLUMNS.replace(" i,", " {1} AS i,"));
    return Term.clause(
        "(SELECT "
            + items
            + " FROM "
            + table
            + " WHERE {0}"
            + values.pick("", "", " ORDER BY id LIMIT 4")
            + ") "
            + alias,
        values.condition(own, 1),
        values.value(Sort.INTEGER, own, 1));
  }
}
