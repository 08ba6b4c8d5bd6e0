package dev.quarry.tests.hunt;

import dev.quarry.tests.hunt.Term.Sort;
import dev.quarry.tests.hunt.Vocabulary.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Generates tables, their rows, views and programs, and then queries with writes between them. */
final class Scripts {
  private static final int MAX_ROWS = 12;

  /** Above the ids of the rows that are not copies of others. */
  private static final int FIRST_COPY = 1000;

  private static final String NAMES =
      Vocabulary.STORED.stream().map(Column::name).collect(Collectors.joining(", ", "id, ", ""));

  private final Random random;
  private final Values values;
  private final Documents documents;

  /** The tables in which no two rows can have one id. */
  private final Set<String> keyed = new HashSet<>();

  private final Set<String> partitioned = new HashSet<>();
  private int nextId;
  private int copies;

  private Scripts(long seed) {
    random = new Random(seed);
    values = new Values(random);
    documents = new Documents(values);
  }

  static List<Step> generate(long seed, int statements) {
    Scripts scripts = new Scripts(seed);
    List<Step> steps = new ArrayList<>(List.of(Programs.JOURNAL, Documents.TABLE));
    for (String table : Values.TABLES) {
      steps.add(scripts.table(table));
      steps.addAll(Programs.triggers(table, scripts.values));
      steps.add(scripts.documents.write());
      steps.add(scripts.documents.write());
      for (int rows = scripts.random.nextInt(MAX_ROWS); rows > 0; rows--) {
        steps.add(scripts.insert(table));
      }
    }
    steps.addAll(Programs.FUNCTIONS);
    steps.addAll(scripts.children());
    steps.add(scripts.prepare());
    Values.VIEWS.forEach(view -> steps.add(scripts.view(view)));
    Queries queries = new Queries(scripts.values);
    while (steps.size() < statements) {
      if (scripts.values.oneIn(30)) {
        steps.addAll(scripts.execute());
      }
      Step step = scripts.next(queries);
      if (step.way() != null && step.way().commits()) {
        steps.add(Step.of("COMMIT"));
      }
      steps.add(step);
    }
    for (String table : List.of("t1", "t2", "t3", "doc", "journal", "child")) {
      steps.add(Step.of("SELECT * FROM " + table));
      steps.add(Step.of("CHECK TABLE " + table));
    }
    return steps;
  }

  private Step next(Queries queries) {
    return switch (random.nextInt(40)) {
      case 0, 1, 2, 3, 4 -> write();
      case 5, 6 -> writeById();
      case 7 -> values.oneIn(2) ? change() : documents.write();
      case 8 -> documents.search();
      default -> queries.next();
    };
  }

  /** Rows that refer to those of the first table, through a foreign key if it can have one. */
  private List<Step> children() {
    String action = values.pick("CASCADE", "SET NULL");
    String key =
        keyed.contains("t1") && !partitioned.contains("t1")
            ? ", FOREIGN KEY (parent) REFERENCES t1 (id) ON DELETE " + action
            : "";
    return List.of(
        Step.of("CREATE TABLE child (id INT PRIMARY KEY, parent INT" + key + ")"),
        Step.of("INSERT INTO child SELECT id, id FROM t1"));
  }

  /** A write whose plan lasts for the whole script, or until its table changes. */
  private Step prepare() {
    return Step.of(
        "PREPARE put FROM 'UPDATE IGNORE %s SET s = ?, d = ? WHERE %s %s ?'"
            .formatted(
                values.relation(),
                values.pick(Vocabulary.COLUMNS.get(Sort.INTEGER)),
                values.pick("=", "<=>", ">")));
  }

  private List<Step> execute() {
    return List.of(
        Step.of(
            "SET @s = %s, @d = %s, @i = %s"
                .formatted(
                    values.literal(Sort.TEXT),
                    values.literal(Sort.DECIMAL),
                    values.literal(Sort.INTEGER))),
        Step.of("EXECUTE put USING @s, @d, @i"));
  }

  private Step change() {
    String table = values.pick(Values.TABLES);
    String alter = "ALTER TABLE " + table;
    return Step.of(
        values.pick(
            "ANALYZE TABLE " + table,
            "SET time_zone = " + values.pick("'+05:30'", "'-08:00'"),
            alter + " ADD KEY (" + values.pick(Vocabulary.KEYS) + ")",
            alter
                + values.pick(
                    " MODIFY i BIGINT",
                    " MODIFY d DECIMAL(8,2)",
                    " MODIFY b CHAR(9) COLLATE utf8mb4_bin",
                    " FORCE"),
            alter + " PARTITION BY " + values.pick(Vocabulary.PARTITIONINGS_BY_ID)));
  }

  /** There are few shapes of these, so that cached plans write other values. */
  private Step writeById() {
    String table = values.pick(Values.TABLES);
    int id = random.nextInt(nextId + 1);
    nextId = Math.max(nextId, id + 1);
    String text = values.literal(Sort.TEXT);
    if (!keyed.contains(table) || values.oneIn(3)) {
      return values.oneIn(2)
          ? Step.of("UPDATE " + table + " SET s = " + text + ", j = j + 1 WHERE id = " + id)
          : Step.of(
              "INSERT IGNORE INTO %s (%s) SELECT %d + %2$s FROM %s WHERE id IN (%d, 1)"
                  .formatted(table, NAMES, ++copies * FIRST_COPY, values.pick(Values.TABLES), id));
    }
    String into =
        " INTO %s (id, i, s) VALUES (%d, %s, %s)"
            .formatted(table, id, values.literal(Sort.INTEGER), text);
    return Step.of(
        values.pick(
            "REPLACE" + into,
            "INSERT" + into + " ON DUPLICATE KEY UPDATE j = i, i = VALUES(i)",
            "INSERT" + into + " AS given ON DUPLICATE KEY UPDATE c = given.s"));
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
      keyed.add(name);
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
    if (!partitions.isEmpty()) {
      partitioned.add(name);
    }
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
            values.pick("BEGIN", "BEGIN", "COMMIT", "ROLLBACK", "SAVEPOINT a", "ROLLBACK TO a"),
            "",
            "",
            "",
            "");
    return template.isEmpty()
        ? insert(table)
        : new Step(Term.clause(template, filter, values.join(List.of(table), List.of(other))));
  }
}
