package dev.quarry.tests.hunt;

import org.jspecify.annotations.Nullable;

/**
 * One generated statement.
 *
 * @param equivalent another template for the term's parts, which must give the same rows
 */
record Step(Term term, @Nullable String equivalent) {
  Step(Term term) {
    this(term, null);
  }

  boolean isQuery() {
    return term.template().startsWith("SELECT") || term.template().startsWith("WITH");
  }
}
