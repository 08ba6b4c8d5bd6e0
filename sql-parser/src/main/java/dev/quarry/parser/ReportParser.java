package dev.quarry.parser;

import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.token.Lexer;
import dev.quarry.parser.token.ReservedWords;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses the clauses for reports that MySQL lacks. None of their words is reserved, so each is
 * known by what stands around it.
 */
final class ReportParser {
  /** A CUBE of twelve keys. */
  private static final int MAX_SETS = 4096;

  /** The reserved words that start a condition, and cannot follow a table's alias. */
  private static final List<String> CONDITION_STARTS =
      List.of("NOT", "CASE", "IF", "EXISTS", "GROUPING", "MOD", "TRUE", "FALSE", "NULL");

  private final Parser parser;
  private final Tokens tokens;
  private final List<Expr> keys = new ArrayList<>();

  /** What GROUP BY says. The sets are empty for a plain one, and for MySQL's rollup. */
  record GroupBy(List<Expr> keys, boolean rollup, List<List<Integer>> sets, boolean totals) {
    static final GroupBy NONE = new GroupBy(List.of(), false, List.of(), false);
  }

  ReportParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  /** Reads what follows GROUP BY. */
  GroupBy groupBy() {
    boolean startsWithRollup = atCall("ROLLUP");
    boolean plain = true;
    int elements = 0;
    List<List<List<Integer>>> factors = new ArrayList<>();
    do {
      plain &= !atSets();
      factors.add(atSets() ? sets() : List.of(List.of(key(parser.expressions.expression()))));
      elements++;
    } while (tokens.accept(','));
    boolean rollup =
        plain
            ? tokens.accept("WITH", "ROLLUP")
            : startsWithRollup && elements == 1 && factors.get(0).size() == keys.size() + 1;
    if (plain && !rollup && tokens.accept("WITH", "CUBE")) {
      plain = false;
      factors = factors.stream().map(key -> List.of(key.get(0), List.<Integer>of())).toList();
    }
    boolean totals = tokens.accept("WITH", "TOTALS");
    if (!totals && (plain || rollup)) {
      return new GroupBy(List.copyOf(keys), rollup, List.of(), false);
    }
    List<List<Integer>> sets =
        new ArrayList<>(
            plain && rollup
                ? prefixes(factors.stream().map(key -> key.get(0)).toList())
                : product(factors));
    if (totals) {
      sets.add(List.of());
    }
    if (keys.isEmpty()) {
      key(OperandParser.stringOf("")); // of no set, but it makes the query a grouped one
    }
    return new GroupBy(List.copyOf(keys), true, List.copyOf(sets), totals);
  }

  private boolean atCall(String word) {
    return tokens.at(word) && tokens.peek(1).isSymbol('(');
  }

  private boolean atSets() {
    return atCall("ROLLUP")
        || atCall("CUBE")
        || (tokens.at("GROUPING") && tokens.peek(1).is("SETS"))
        || (tokens.at('(') && tokens.peek(1).isSymbol(')'));
  }

  /** The sets of one element, as positions among the keys. */
  private List<List<Integer>> sets() {
    if (!atSets() || tokens.at('(')) {
      return List.of(unit());
    } else if (tokens.accept("ROLLUP")) {
      return prefixes(tokens.parenthesizedList(this::unit));
    } else if (tokens.accept("CUBE")) {
      return product(
          tokens.parenthesizedList(this::unit).stream()
              .map(unit -> List.of(unit, List.<Integer>of()))
              .toList());
    }
    tokens.expect("GROUPING", "SETS");
    int outside = parser.nesting.enter();
    List<List<Integer>> sets = new ArrayList<>();
    tokens.expect('(');
    do {
      sets.addAll(sets());
      checkCount(sets.size());
    } while (tokens.accept(','));
    tokens.expect(')');
    parser.nesting.leave(outside);
    return sets;
  }

  /** One key, or any number in parentheses. */
  private List<Integer> unit() {
    if (tokens.accept("(", ")")) {
      return List.of();
    }
    Expr value = parser.expressions.expression();
    return value instanceof Expr.Row row
        ? row.values().stream().map(this::key).toList()
        : List.of(key(value));
  }

  private int key(Expr value) {
    keys.add(value);
    return keys.size() - 1;
  }

  private static List<List<Integer>> prefixes(List<List<Integer>> units) {
    checkCount(units.size() + 1);
    return IntStream.rangeClosed(0, units.size())
        .mapToObj(count -> units.subList(0, count).stream().flatMap(List::stream).toList())
        .toList();
  }

  /** Each way to join one set of every factor. */
  private static List<List<Integer>> product(List<List<List<Integer>>> factors) {
    List<List<Integer>> sets = List.of(List.of());
    for (List<List<Integer>> factor : factors) {
      checkCount(sets.size() * factor.size());
      sets =
          sets.stream()
              .flatMap(
                  set ->
                      factor.stream()
                          .map(more -> Stream.concat(set.stream(), more.stream()).toList()))
              .toList();
    }
    return sets;
  }

  private static void checkCount(int sets) {
    if (sets > MAX_SETS) {
      throw SqlException.notSupported("more than " + MAX_SETS + " grouping sets");
    }
  }

  /** Whether the next word starts a QUALIFY clause, and is not the alias of a table. */
  static boolean atQualify(Tokens tokens) {
    if (!tokens.at("QUALIFY")) {
      return false;
    }
    Lexer next = tokens.peek(1);
    return switch (next.kind()) {
      case WORD ->
          Stream.concat(CONDITION_STARTS.stream(), WindowParser.FUNCTIONS.stream())
                  .anyMatch(next::is)
              || ReservedWords.all().stream().noneMatch(next::is);
      case SYMBOL -> "(-+!@?".chars().anyMatch(symbol -> next.isSymbol((char) symbol));
      default -> next.kind() != TokenKind.END;
    };
  }

  /** The WITH FILL of a key of ORDER BY, if it comes next. */
  Query.@Nullable Fill fill() {
    if (!tokens.accept("WITH", "FILL")) {
      return null;
    }
    Expr from = parser.expressions.after("FROM");
    Expr to = parser.expressions.after("TO");
    if (!tokens.accept("STEP")) {
      return new Query.Fill(from, to, null, null);
    }
    boolean interval = tokens.accept("INTERVAL");
    Expr step = parser.expressions.expression();
    tokens.require(!interval || !tokens.word().contains("_"));
    return new Query.Fill(from, to, step, interval ? parser.expressions.timeUnit() : null);
  }

  /**
   * {@code PERCENTILE_CONT(fraction) WITHIN GROUP (ORDER BY value)}, from the fraction to the last
   * key.
   */
  Expr percentile() {
    Expr fraction = parser.expressions.expression();
    tokens.expect(")", "WITHIN", "GROUP", "(", "ORDER", "BY");
    Expr value = parser.expressions.expression();
    if (parser.queries.descending()) {
      fraction =
          new Expr.Operation(
              "-", new Expr.Literal(LiteralKind.INTEGER, new byte[] {'1'}, null, -1), fraction);
    }
    return new Expr.Aggregate("percentile_cont", false, List.of(value, fraction));
  }
}
