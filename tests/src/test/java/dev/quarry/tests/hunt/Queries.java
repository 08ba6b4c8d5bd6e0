package dev.quarry.tests.hunt;

import dev.quarry.tests.hunt.Term.Sort;
import java.util.ArrayList;
import java.util.List;

/** Random queries. The rows of each are the same whichever plan computes them. */
final class Queries {
  private static final int DEPTH = 3;

  /** More could join to millions of rows. */
  private static final int MAX_TABLES = 4;

  private static final String ROWS = " FROM {0} WHERE {1}";
  private static final String PLAIN = "SELECT {2} AS x, {3} AS y" + ROWS;

  private static final String DERIVED = " FROM (" + PLAIN + ") q";
  private static final List<Way> WAYS =
      List.of(Way.PREPARED, Way.PREPARED, Way.IN_PROCEDURE, Way.AS_VIEW, Way.AS_TABLE);

  private final Values values;

  Queries(Values values) {
    this.values = values;
  }

  Step next() {
    if (values.oneIn(12)) {
      return beyondMySql();
    }
    Step query = values.oneIn(8) ? shortQuery() : report();
    return query.way() == null && values.oneIn(3)
        ? new Step(query.term(), values.pick(WAYS))
        : query;
  }

  /** There are few shapes of these, so that cached plans run with other literals. */
  private Step shortQuery() {
    Sort sort = values.pick(Values.SORTS);
    String column = values.pick(Vocabulary.COLUMNS.get(sort));
    String test =
        values.pick(
            "= {0}",
            "= {0}",
            "<=> {0}",
            "IN ({0}, {1})",
            "BETWEEN {0} AND {1}",
            "> {0} ORDER BY id LIMIT 2");
    return new Step(
        Term.clause(
            "SELECT id FROM t1 WHERE " + column + " " + test,
            Term.of(sort, values.literal(sort)),
            Term.of(sort, values.literal(sort))));
  }

  private Term[] parts() {
    List<String> tables = new ArrayList<>();
    return new Term[] {
      from(tables, MAX_TABLES),
      values.condition(tables, DEPTH),
      values.value(values.pick(Values.SORTS), tables, DEPTH - 1),
      values.value(Sort.INTEGER, tables, 1)
    };
  }

  private Step report() {
    if (!values.oneIn(4)) {
      return Step.of(template(), parts());
    }
    String all = "SELECT {2}, {3} FROM {0}";
    return new Step(Term.clause(all, parts()), Way.inThreeParts(all));
  }

  /** A query in MySQL's SQL, which Quarry is also asked in its own SQL for reports. */
  private Step beyondMySql() {
    String window = window();
    String with = "WITH q AS (" + PLAIN + ") ";
    String byX = with + "SELECT x, NULL, COUNT(*), SUM(y) FROM q GROUP BY x";
    String byY = " UNION ALL SELECT NULL, y, COUNT(*), SUM(y) FROM q GROUP BY y";
    String byBoth = " UNION ALL SELECT x, y, COUNT(*), SUM(y) FROM q GROUP BY x, y";
    String total = " UNION ALL SELECT NULL, NULL, COUNT(*), SUM(y) FROM q";
    String groups =
        "SELECT x, y, COUNT(*), SUM(n) FROM (SELECT x, y, y AS n" + DERIVED + ") p GROUP BY ";
    List<String> pair =
        values.pick(
            List.of(
                List.of(
                    "SELECT x, y FROM (SELECT x, y, "
                        + window
                        + " AS z"
                        + DERIVED
                        + ") p WHERE z <= 1",
                    "SELECT x, y" + DERIVED + " QUALIFY " + window + " <= 1"),
                List.of(
                    "SELECT x, y FROM (SELECT x, y, ROW_NUMBER() OVER (PARTITION BY x ORDER BY y DESC) AS z"
                        + DERIVED
                        + ") p WHERE z IN (2, 3)",
                    PLAIN + " ORDER BY y DESC LIMIT 1, 2 BY x"),
                List.of(byX + byY + byBoth + total, groups + "CUBE (x, y)"),
                List.of(byX + byY, groups + "GROUPING SETS (x, y)"),
                List.of(
                    byX + " HAVING COUNT(*) > 1" + total,
                    "SELECT x, NULL, COUNT(*), SUM(y)"
                        + DERIVED
                        + " GROUP BY x WITH TOTALS HAVING COUNT(*) > 1")));
    return new Step(Term.clause(pair.get(0), parts()), Way.written(pair.get(1)));
  }

  private String template() {
    return values.pick(
        PLAIN,
        "SELECT DISTINCT {2} AS x, {3} AS y" + ROWS,
        "SELECT x, GROUP_CONCAT("
            + values.pick("", "DISTINCT ")
            + "y % 5 ORDER BY y % 5 DESC), BIT_XOR(y), JSON_LENGTH(JSON_ARRAYAGG(y)), SUM(DISTINCT y)"
            + DERIVED
            + " GROUP BY x",
        "WITH RECURSIVE r (x, n) AS (SELECT x, CAST(y % 4 AS SIGNED)"
            + DERIVED
            + values.pick(" UNION", " UNION ALL")
            + " SELECT x, n + 1 FROM r WHERE n < 2) SELECT * FROM r",
        // MySQL refuses a subquery that merging would bring into JSON_TABLE.
        "SELECT x, n, z FROM ("
            + PLAIN
            + " LIMIT 1000000) q"
            + values.pick(" JOIN", " LEFT JOIN")
            + " JSON_TABLE(JSON_ARRAY(y % 4, 2), '$[*]' COLUMNS (n FOR ORDINALITY, z INT PATH '$')) p ON z > 2 - n + y % 2",
        "SELECT x, COUNT(*), SUM(y), COUNT(DISTINCT y), AVG(y)"
            + DERIVED
            + " GROUP BY x"
            + values.pick("", " HAVING MAX(y) > 1", " HAVING x IS NOT NULL", " WITH ROLLUP"),
        "SELECT COUNT(*), COUNT(DISTINCT {2}), MIN({2}), MAX({2}), SUM({3})" + ROWS,
        PLAIN
            + values.pick(" ORDER BY x, y", " ORDER BY y DESC, x DESC")
            + values.pick(" LIMIT 3", " LIMIT 2, 2"),
        "SELECT x, y, " + window() + DERIVED,
        "SELECT * FROM (SELECT x, y, "
            + window()
            + " AS z"
            + DERIVED
            + ") p WHERE "
            + values.pick("y > 1", "x IS NULL", "z <= 1"),
        PLAIN
            + values.pick(
                " UNION", " UNION ALL", " EXCEPT", " INTERSECT", " EXCEPT ALL", " INTERSECT ALL")
            + " SELECT {2}, 1 FROM {0}"
            + values.pick(
                "", "", " UNION SELECT {2}, 0.5 FROM {0}", " INTERSECT SELECT {2}, {3} FROM {0}"),
        "WITH q AS ("
            + PLAIN
            + ") SELECT q.x, p.n FROM q "
            + values.pick("JOIN", "LEFT JOIN")
            + " (SELECT x, COUNT(*) AS n FROM q GROUP BY x) p ON "
            + values.pick("p.x = q.x", "p.x <=> q.x AND p.n > 1", "p.n = q.y"));
  }

  /** Rows that tie in a window's order are peers, or else are the same in all that is shown. */
  private String window() {
    return values.pick(
        values.pick("RANK()", "DENSE_RANK()", "SUM(y)", "MAX(y)", "CUME_DIST()")
            + values.pick(
                " OVER (PARTITION BY x ORDER BY y)",
                " OVER (ORDER BY x DESC)",
                " OVER (PARTITION BY y)"),
        values.pick("COUNT(x)", "SUM(y)")
            + " OVER (ORDER BY y"
            + values.pick("", " DESC")
            + " RANGE BETWEEN "
            + values.pick("1 PRECEDING AND 2 FOLLOWING)", "1 FOLLOWING AND UNBOUNDED FOLLOWING)"),
        values.pick("FIRST_VALUE(y)", "LAST_VALUE(y)", "AVG(y)", "PERCENT_RANK()", "BIT_OR(y)")
            + " OVER (PARTITION BY x ORDER BY y DESC "
            + values.pick("ROWS 2 PRECEDING)", "RANGE BETWEEN CURRENT ROW AND 3 FOLLOWING)"),
        values.pick(
                "ROW_NUMBER()", "LAG(y)", "LEAD(y, 2, 0)", "NTILE(3)", "MIN(y)", "NTH_VALUE(y, 2)")
            + " OVER (PARTITION BY x ORDER BY y ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING)");
  }

  private Term from(List<String> tables, int most) {
    Term from = source(tables, List.of());
    while (tables.size() < most && values.oneIn(2)) {
      String join = values.pick("JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN");
      List<String> right = new ArrayList<>();
      Term source =
          values.oneIn(4)
              ? from(right, most - tables.size())
              : source(right, join.startsWith("RIGHT") ? List.of() : tables);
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
      from = Term.clause("{0} " + join + " " + operand + " ON {2}", from, source, on);
    }
    return from;
  }

  /** A table, a view or a derived table, which may read the {@code lateral} ones. */
  private Term source(List<String> tables, List<String> lateral) {
    String table = values.relation();
    String alias = values.alias();
    tables.add(alias);
    if (!values.oneIn(5)) {
      return Term.clause(table + " " + alias);
    }
    List<String> own = List.of(table);
    boolean readsLeft = !lateral.isEmpty() && values.oneIn(2);
    return Term.clause(
        (readsLeft ? "LATERAL " : "")
            + "(SELECT "
            + values.pick("*", Scripts.columnsWith("{1}"))
            + " FROM "
            + table
            + " WHERE {0}"
            + values.pick("", "", " ORDER BY id LIMIT 4")
            + ") "
            + alias,
        readsLeft ? values.join(lateral, own) : values.condition(own, 1),
        values.value(Sort.INTEGER, own, 1));
  }
}
