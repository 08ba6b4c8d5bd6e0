package dev.quarry.parser;

import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.WindowSpec;
import dev.quarry.parser.ast.WindowSpec.Edge;
import dev.quarry.parser.ast.WindowSpec.Place;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses OVER and WINDOW clauses, and the functions that need a window. */
final class WindowParser {
  static final Set<String> FUNCTIONS =
      Set.of(
          "ROW_NUMBER",
          "RANK",
          "DENSE_RANK",
          "PERCENT_RANK",
          "CUME_DIST",
          "NTILE",
          "LAG",
          "LEAD",
          "FIRST_VALUE",
          "LAST_VALUE",
          "NTH_VALUE");

  private final Parser parser;
  private final Tokens tokens;

  WindowParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  Expr function() {
    String word = tokens.nextWord();
    List<Expr> arguments = new ArrayList<>();
    tokens.expect('(');
    boolean takesValue = word.startsWith("L") || word.endsWith("_VALUE");
    if (takesValue) {
      arguments.add(parser.expressions.expression());
    }
    if (word.equals("NTH_VALUE")) {
      tokens.expect(',');
      arguments.add(parser.expressions.expression());
    } else if (word.equals("NTILE")) {
      arguments.add(stableInteger());
    } else if ((word.equals("LAG") || word.equals("LEAD")) && tokens.accept(',')) {
      arguments.add(stableInteger());
      if (tokens.accept(',')) {
        arguments.add(parser.expressions.expression());
      }
    }
    tokens.expect(')');
    if (word.equals("NTH_VALUE") && tokens.accept("FROM")) {
      tokens.refuse("FROM LAST", "LAST");
      tokens.expect("FIRST");
    }
    if (takesValue) {
      tokens.refuse("IGNORE NULLS", "IGNORE");
      tokens.accept("RESPECT", "NULLS");
    }
    return over(new Expr.Operation(word.toLowerCase(Locale.ROOT), arguments));
  }

  private Expr stableInteger() {
    if (parser.program != null && tokens.atName()) {
      return parser.queries.rowCount();
    }
    tokens.require(tokens.kind() == TokenKind.INTEGER || tokens.at('?') || tokens.at('@'));
    return parser.operands.operand();
  }

  /** Reads the OVER clause of a call. */
  Expr over(Expr call) {
    tokens.expect("OVER");
    return tokens.at('(')
        ? new Expr.Windowed(call, spec(), false)
        : new Expr.Windowed(call, new WindowSpec(tokens.name(), List.of(), List.of(), null), true);
  }

  /** The definitions of a WINDOW clause, if one comes next. */
  List<WindowSpec.Named> definitions() {
    return tokens.accept("WINDOW") ? tokens.list(this::definition) : List.of();
  }

  private WindowSpec.Named definition() {
    String name = tokens.name();
    tokens.expect("AS");
    return new WindowSpec.Named(name, spec());
  }

  private WindowSpec spec() {
    tokens.expect('(');
    String base = tokens.atName() ? tokens.name() : null;
    List<Expr> partition =
        tokens.accept("PARTITION", "BY") ? tokens.list(parser.expressions::expression) : List.of();
    List<Query.Order> orderBy = parser.queries.orderBy();
    tokens.refuse("GROUPS", "GROUPS");
    WindowSpec.Extent frame = tokens.atAny("ROWS", "RANGE") ? frame() : null;
    tokens.refuse("EXCLUDE", "EXCLUDE");
    tokens.expect(')');
    return new WindowSpec(base, partition, orderBy, frame);
  }

  private WindowSpec.Extent frame() {
    boolean byValue = tokens.nextWord().equals("RANGE");
    if (!tokens.accept("BETWEEN")) {
      Edge start = edge();
      tokens.require(
          start.place() != Place.FOLLOWING && start.place() != Place.UNBOUNDED_FOLLOWING);
      return new WindowSpec.Extent(byValue, start, new Edge(Place.CURRENT_ROW, null, null));
    }
    Edge start = edge();
    tokens.expect("AND");
    return new WindowSpec.Extent(byValue, start, edge());
  }

  private Edge edge() {
    if (tokens.accept("CURRENT", "ROW")) {
      return new Edge(Place.CURRENT_ROW, null, null);
    }
    if (tokens.accept("UNBOUNDED")) {
      return new Edge(
          precedes() ? Place.UNBOUNDED_PRECEDING : Place.UNBOUNDED_FOLLOWING, null, null);
    }
    boolean interval = tokens.accept("INTERVAL");
    tokens.require(
        interval
            || tokens.at('?')
            || Set.of(TokenKind.INTEGER, TokenKind.DECIMAL, TokenKind.DOUBLE)
                .contains(tokens.kind()));
    Expr distance = interval ? parser.expressions.expression() : parser.operands.operand();
    String unit = interval ? parser.expressions.timeUnit() : null;
    return new Edge(precedes() ? Place.PRECEDING : Place.FOLLOWING, distance, unit);
  }

  private boolean precedes() {
    tokens.require(tokens.atAny("PRECEDING", "FOLLOWING"));
    return tokens.nextWord().equals("PRECEDING");
  }
}
