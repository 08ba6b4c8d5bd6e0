package dev.quarry.tests.hunt;

import org.jspecify.annotations.Nullable;

/**
 * One generated statement.
 *
 * @param way another way to ask a query, which must give the same rows
 */
record Step(Term term, @Nullable Way way) {
  Step(Term term) {
    this(term, null);
  }

  static Step of(String template, Term... parts) {
    return new Step(Term.clause(template, parts));
  }

  boolean isQuery() {
    return term.template().matches("(SELECT|WITH) .*");
  }
}
