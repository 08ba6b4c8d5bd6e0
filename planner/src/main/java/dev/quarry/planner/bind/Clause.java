package dev.quarry.planner.bind;

/** The part of a statement being bound, which decides what its names and calls may mean. */
enum Clause {
  FROM("from clause"),
  ON("on clause"),
  WHERE("where clause"),
  GROUP_BY("group statement"),
  SELECT("field list"),
  HAVING("having clause"),
  QUALIFY("qualify clause"),
  ORDER_BY("order clause"),
  WINDOW("window order by"),
  /** A value that a write stores. */
  ASSIGNMENT("field list");

  /** What MySQL's error messages call it. */
  final String label;

  Clause(String label) {
    this.label = label;
  }

  boolean isAfterGrouping() {
    return this == SELECT
        || this == HAVING
        || this == QUALIFY
        || this == ORDER_BY
        || this == WINDOW;
  }

  /** Whether nothing reads a literal's value here, as labels, positions and group keys do. */
  boolean freesLiterals() {
    return this == ON || this == WHERE || this == ASSIGNMENT;
  }
}
