package dev.quarry.tests.hunt;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of generated SQL, kept as a tree so that it can be shrunk.
 *
 * @param template its text, with {0}, {1} and so on for its parts
 */
record Term(Sort sort, String template, List<Term> parts) {
  private static final Pattern PLACE = Pattern.compile("\\{(\\d+)}");

  /** What a term may stand for, and the simplest text that does. */
  enum Sort {
    INTEGER("1"),
    /** An integer near the limits of 64 bits, signed or not. */
    HUGE("1"),
    DECIMAL("0.5"),
    DOUBLE("1e0"),
    TEXT("'a'"),
    DATE("DATE '2020-02-29'"),
    MOMENT("TIMESTAMP '2020-02-29 00:00:00'"),
    JSON("JSON_ARRAY()"),
    /** A column or a literal of any type and collation. */
    ANY("1"),
    CONDITION("TRUE"),
    CLAUSE("");

    final String simplest;

    Sort(String simplest) {
      this.simplest = simplest;
    }
  }

  static Term of(Sort sort, String template, Term... parts) {
    return new Term(sort, template, List.of(parts));
  }

  static Term clause(String template, Term... parts) {
    return of(Sort.CLAUSE, template, parts);
  }

  String sql() {
    return fill(template);
  }

  /** With other text for the terms that have no parts, which are asked for from left to right. */
  String sql(Function<Term, String> leaves) {
    return parts.isEmpty() ? leaves.apply(this) : fill(template, leaves);
  }

  /** Another template, with this term's parts. */
  String fill(String other) {
    return fill(other, Term::template);
  }

  private String fill(String other, Function<Term, String> leaves) {
    return PLACE
        .matcher(other)
        .replaceAll(
            place ->
                Matcher.quoteReplacement(parts.get(Integer.parseInt(place.group(1))).sql(leaves)));
  }

  /** The terms that are one step simpler, the boldest steps first. */
  List<Term> simplifications() {
    List<Term> simpler = new ArrayList<>();
    if (sort != Sort.CLAUSE && !parts.isEmpty()) {
      simpler.add(of(sort, sort.simplest));
      parts.stream().filter(part -> part.sort == sort).forEach(simpler::add);
    }
    for (int i = 0; i < parts.size(); i++) {
      for (Term part : parts.get(i).simplifications()) {
        List<Term> changed = new ArrayList<>(parts);
        changed.set(i, part);
        simpler.add(new Term(sort, template, changed));
      }
    }
    return simpler;
  }
}
