package dev.quarry.tests.hunt;

import dev.quarry.tests.hunt.Term.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Another way to ask a query. Only Quarry is asked so.
 *
 * @param statements of which the last gives the query's rows
 * @param mayBeRefused whether it does more than the query, and may fail at that
 */
record Way(Function<Term, List<String>> statements, boolean mayBeRefused) {
  private static final Set<Sort> PARAMETERS =
      Set.of(Sort.INTEGER, Sort.HUGE, Sort.DECIMAL, Sort.DOUBLE, Sort.TEXT);

  /** With markers for its literals, and a plan that has already run with other types and values. */
  static final Way PREPARED = new Way(Way::prepared, false);

  /** The same, with a procedure's parameters for its integers. */
  static final Way IN_PROCEDURE = new Way(Way::inProcedure, false);

  /** From the text that a view keeps. */
  static final Way AS_VIEW =
      new Way(
          query ->
              List.of(
                  "DROP VIEW IF EXISTS asked",
                  "CREATE VIEW asked AS " + query.sql(),
                  "SELECT * FROM asked"),
          false);

  /** Through columns of the result's types, which must hold its values. */
  static final Way AS_TABLE =
      new Way(
          query ->
              List.of(
                  "DROP TEMPORARY TABLE IF EXISTS kept",
                  "CREATE TEMPORARY TABLE kept IGNORE " + query.sql(),
                  "SELECT * FROM kept"),
          true);

  /** Another template for the query's parts. */
  static Way written(String template) {
    return new Way(query -> List.of(query.fill(template)), false);
  }

  /** The rows for which part 1, which the query lacks, is true, false and NULL. */
  static Way inThreeParts(String all) {
    String union =
        String.join(
            " UNION ALL ", all + " WHERE {1}", all + " WHERE NOT {1}", all + " WHERE {1} IS NULL");
    return new Way(query -> List.of(query.fill(union)), true);
  }

  boolean commits() {
    return this == IN_PROCEDURE || this == AS_VIEW;
  }

  private static List<String> prepared(Term query) {
    List<Term> literals = new ArrayList<>();
    String sql = withParameters(query, PARAMETERS, literals, number -> "?");
    String execute =
        "EXECUTE asked"
            + (literals.isEmpty() ? "" : " USING " + list(literals, number -> "@p" + number));
    List<String> statements = new ArrayList<>();
    statements.add("PREPARE asked FROM '" + sql.replace("'", "''") + "'");
    List<Term> ofOtherTypes =
        literals.stream()
            .map(literal -> Term.clause(literal.sort() == Sort.TEXT ? "NULL" : "'1'"))
            .toList();
    for (List<Term> values : List.of(ofOtherTypes, others(literals), literals)) {
      if (!values.isEmpty()) {
        statements.add("SET " + list(values, i -> "@p" + i + " = " + values.get(i).sql()));
      }
      statements.add(execute);
    }
    return statements;
  }

  private static List<String> inProcedure(Term query) {
    List<Term> literals = new ArrayList<>();
    String sql = withParameters(query, Set.of(Sort.INTEGER), literals, number -> "p" + number);
    List<String> statements = new ArrayList<>();
    statements.add("DROP PROCEDURE IF EXISTS asked");
    statements.add(
        "CREATE PROCEDURE asked(" + list(literals, i -> "p" + i + " BIGINT") + ") " + sql);
    for (List<Term> values : List.of(others(literals), literals)) {
      statements.add("CALL asked(" + list(values, i -> values.get(i).sql()) + ")");
    }
    return statements;
  }

  /** The query's text with a name for each literal of those sorts, which it adds to the list. */
  private static String withParameters(
      Term query, Set<Sort> sorts, List<Term> literals, IntFunction<String> name) {
    return query.sql(
        leaf -> {
          if (!sorts.contains(leaf.sort()) || !choices(leaf).contains(leaf.template())) {
            return leaf.template();
          }
          literals.add(leaf);
          return name.apply(literals.size() - 1);
        });
  }

  private static List<Term> others(List<Term> literals) {
    return literals.stream()
        .map(
            literal -> {
              List<String> choices = choices(literal);
              int next = (choices.lastIndexOf(literal.template()) + 1) % choices.size();
              return Term.of(literal.sort(), choices.get(next));
            })
        .toList();
  }

  private static List<String> choices(Term literal) {
    return Vocabulary.LITERALS.get(literal.sort());
  }

  private static String list(List<Term> values, IntFunction<String> item) {
    return IntStream.range(0, values.size()).mapToObj(item).collect(Collectors.joining(", "));
  }
}
