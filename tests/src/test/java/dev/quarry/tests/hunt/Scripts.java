package dev.quarry.tests.hunt;

import dev.quarry.tests.hunt.Term.Sort;
import dev.quarry.tests.hunt.Vocabulary.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Generates tables, their rows and views, and then queries with writes between them. */
final class Scripts {
  private static final int MAX_ROWS = 12;
  private static final String NAMES =
      Vocabulary.STORED.stream().map(Column::name).collect(Collectors.joining(", ", "id, ", ""));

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
    Values.VIEWS.forEach(view -> steps.add(scripts.view(view)));
    Queries queries = new Queries(scripts.values);
    while (steps.size() < statements) {
      steps.add(scripts.values.oneIn(8) ? scripts.write() : queries.next());
    }
    return steps;
  }

  /** All columns, with an expression in the place of the generated one. */
  static String columnsWith(String expression) {
    return NAMES + ", " + expression + " AS g";
  }

  private Step table(String name) {
    StringJoiner parts =
        new StringJoiner(", ", "CREATE TABLE " + name + " (id INT NOT NULL, ", ")");
    Vocabulary.STORED.forEach(column -> parts.add(column.name() + " " + column.type()));
    parts.add("g BIGINT AS (i + j)");
    boolean hasKey = !values.oneIn(4);
    if (hasKey) {
      parts.add(values.pick("PRIMARY KEY (id)", "PRIMARY KEY (id)", "UNIQUE (id)"));
    }
    for (int left = random.nextInt(8); left > 0; left--) {
      parts.add("KEY (" + values.pick(Vocabulary.KEYS) + ")");
    }
    String partitions =
        values.oneIn(3)
            ? " PARTITION BY "
                + values.pick(hasKey ? Vocabulary.PARTITIONINGS_BY_ID : Vocabulary.PARTITIONINGS)
            : "";
    return new Step(Term.clause(parts + partitions));
  }

  /** The first view is of a table, and the second may be of the first. */
  private Step view(String name) {
    String source =
        name.equals(Values.VIEWS.get(0))
            ? values.pick(Values.TABLES)
            : values.pick("t1", Values.VIEWS.get(0));
    return new Step(
        Term.clause(
            "CREATE VIEW "
                + name
                + " AS SELECT "
                + values.pick("*", "*", columnsWith("COALESCE(u, 1)"))
                + " FROM "
                + source
                + " WHERE {0} OR id % 2 = 0"
                + values.pick("", " WITH CHECK OPTION", " WITH LOCAL CHECK OPTION"),
            values.range(source)));
  }

  private String row(int id) {
    return Vocabulary.STORED.stream()
        .map(column -> values.literal(column.sort()))
        .collect(Collectors.joining(", ", " (" + NAMES + ") VALUES (" + id + ", ", ")"));
  }

  private Step insert(String table) {
    return new Step(Term.clause("INSERT IGNORE INTO " + table + row(nextId++)));
  }

  /**
   * Writes have no subqueries or arithmetic, and ignore warnings, so that every plan succeeds. They
   * leave ids unique, which queries sort by.
   */
  private Step write() {
    String table = values.relation();
    Term filter = values.condition(List.of(table), 0);
    Column column = values.pick(Vocabulary.STORED);
    String assignment = column.name() + " = " + values.literal(column.sort());
    String other = values.alias();
    String joined = table + " JOIN " + values.pick(Values.TABLES) + " " + other + " ON {1}";
    String template =
        values.pick(
            "DELETE IGNORE FROM " + table + " WHERE {0} ORDER BY id LIMIT 2",
            "UPDATE IGNORE " + table + " SET " + assignment + " WHERE {0}",
            "UPDATE IGNORE "
                + table
                + " SET "
                + assignment
                + ", j = i WHERE {0} ORDER BY id DESC LIMIT 3",
            "UPDATE IGNORE " + joined + " SET " + table + "." + assignment + " WHERE {0}",
            "UPDATE IGNORE "
                + table
                + " SET "
                + column.name()
                + " = "
                + values.pick(Vocabulary.COLUMNS.get(Sort.ANY))
                + " WHERE {0}",
            "DELETE IGNORE "
                + table
                + " FROM "
                + joined
                + " WHERE {0} AND "
                + other
                + ".id % 3 = 0",
            values.pick("BEGIN", "COMMIT", "ROLLBACK"),
            "",
            "",
            "",
            "");
    return template.isEmpty()
        ? insert(table)
        : new Step(Term.clause(template, filter, values.join(List.of(table), List.of(other))));
  }
}
