package dev.quarry.tests.hunt;

import dev.quarry.tests.hunt.Term.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Random expressions over tables that all have the same columns. None depends on which of two equal
 * strings a plan meets first, or on the order in which doubles are added.
 */
final class Values {
  static final List<String> TABLES = List.of("t1", "t2", "t3");
  static final List<String> VIEWS = List.of("v1", "v2");
  static final List<Sort> SORTS =
      List.of(
          Sort.INTEGER,
          Sort.INTEGER,
          Sort.INTEGER,
          Sort.HUGE,
          Sort.DECIMAL,
          Sort.DOUBLE,
          Sort.TEXT,
          Sort.TEXT,
          Sort.DATE,
          Sort.MOMENT,
          Sort.ANY,
          Sort.ANY);

  /** A letter in braces is an operand. */
  private static final Pattern OPERAND = Pattern.compile("\\{([A-Z])}");

  private final Random random;
  private int aliases;

  Values(Random random) {
    this.random = random;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  String relation() {
    return pick(oneIn(5) ? VIEWS : TABLES);
  }

  String alias() {
    return "a" + aliases++;
  }

  String literal(Sort sort) {
    return oneIn(7) ? "NULL" : pick(Vocabulary.LITERALS.get(sort));
  }

  Term column(Sort sort, List<String> tables) {
    return Term.of(sort, pick(tables) + "." + pick(Vocabulary.COLUMNS.get(sort)));
  }

  Term value(Sort sort, List<String> tables, int depth) {
    if (sort == Sort.CONDITION) {
      return condition(tables, depth);
    }
    if (depth <= 0 || sort == Sort.ANY || oneIn(2)) {
      return oneIn(4) ? Term.of(sort, pick(Vocabulary.LITERALS.get(sort))) : column(sort, tables);
    }
    if (sort == Sort.JSON) {
      return form(sort, tables, depth);
    }
    Term first = value(sort, tables, depth - 1);
    Term second = value(sort, tables, depth - 1);
    return switch (random.nextInt(8)) {
      case 0 ->
          Term.of(
              sort, pick("COALESCE", "NULLIF", "GREATEST", "IFNULL") + "({0}, {1})", first, second);
      case 1 ->
          Term.of(
              sort,
              pick("IF({2}, {0}, {1})", "CASE WHEN {2} THEN {0} END"),
              first,
              second,
              condition(tables, depth - 1));
      case 2 ->
          subquery(
              sort,
              sort,
              pick(
                  "(SELECT " + (sort == Sort.INTEGER ? "COUNT" : "MIN") + "({0}) %s)",
                  "(SELECT MAX({0}) %s" + pick(")", ")", " HAVING COUNT(*) > 1)"),
                  "(SELECT {0} %s " + pick("ORDER BY id LIMIT 1)", "AND id = 3)")),
              first,
              tables,
              depth);
      default -> form(sort, tables, depth);
    };
  }

  Term condition(List<String> tables, int depth) {
    if (depth > 0 && oneIn(2)) {
      return form(Sort.CONDITION, tables, depth);
    }
    Sort sort = pick(SORTS);
    Term left = value(sort, tables, depth - 1);
    String comparison = pick("=", "=", "=", "<>", "<", "<=", ">", ">=");
    if (depth > 0 && oneIn(3)) {
      String test =
          pick(
              "EXISTS",
              "NOT EXISTS",
              "{2} IN",
              "{2} NOT IN",
              "{2} " + comparison + " ANY",
              "{2} " + comparison + " ALL");
      // Which of several equal strings stands for a group may matter under another collation.
      String ending =
          sort == Sort.ANY
              ? ""
              : pick(
                  "", "", "", " GROUP BY 1 HAVING COUNT(*) < 3", " UNION SELECT " + literal(sort));
      String template = "(" + test + " (SELECT {0} %s" + ending + "))";
      if (oneIn(8)) {
        template = "(({2}, 1) " + pick("IN", "NOT IN") + " (SELECT {0}, i %s))";
      }
      return subquery(Sort.CONDITION, sort, template, left, tables, depth);
    }
    String not = pick("", "", "NOT ");
    String template =
        switch (random.nextInt(8)) {
          case 0 -> "({0} IS " + not + "NULL)";
          case 1 -> "({0} " + not + "BETWEEN {1} AND " + literal(sort) + ")";
          case 2 ->
              "({0} " + not + "IN (" + literal(sort) + ", " + literal(sort) + pick("))", ", {1}))");
          case 3 -> "({0} <=> {1})";
          default -> "({0} " + comparison + " {1})";
        };
    return Term.of(
        Sort.CONDITION,
        template,
        left,
        oneIn(3) ? Term.of(sort, literal(sort)) : value(sort, tables, depth - 1));
  }

  /** The template takes a column as {0}, an outer value as {2}, and FROM and WHERE as %s. */
  private Term subquery(
      Sort sort, Sort selected, String template, Term outer, List<String> tables, int depth) {
    String alias = alias();
    List<String> own = List.of(alias);
    Term filter =
        oneIn(2)
            ? Term.of(Sort.CONDITION, "({0} AND {1})", join(tables, own), condition(own, depth - 1))
            : condition(
                oneIn(2) ? own : Stream.concat(own.stream(), tables.stream()).toList(), depth - 1);
    return Term.of(
        sort,
        template.formatted("FROM " + relation() + " " + alias + " WHERE {1}"),
        column(selected, own),
        filter,
        outer);
  }

  /** A condition that cannot be refused. */
  Term range(String table) {
    Sort sort =
        pick(List.of(Sort.INTEGER, Sort.HUGE, Sort.DECIMAL, Sort.DOUBLE, Sort.TEXT, Sort.DATE));
    return Term.of(
        Sort.CONDITION,
        "({0} " + pick("<", ">=", "<>") + " " + literal(sort) + ")",
        column(sort, List.of(table)));
  }

  Term join(List<String> left, List<String> right) {
    Sort sort = pick(SORTS);
    return Term.of(Sort.CONDITION, "({0} = {1})", column(sort, left), column(sort, right));
  }

  private Term form(Sort sort, List<String> tables, int depth) {
    List<Term> operands = new ArrayList<>();
    String template =
        OPERAND
            .matcher(pick(Vocabulary.FORMS.get(sort)))
            .replaceAll(
                operand -> {
                  operands.add(value(Vocabulary.OPERANDS.get(operand.group(1)), tables, depth - 1));
                  return "{" + (operands.size() - 1) + "}";
                });
    return new Term(sort, template, operands);
  }
}
