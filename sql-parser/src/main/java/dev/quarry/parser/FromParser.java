package dev.quarry.parser;

import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses tables and joins. */
final class FromParser {
  private final Parser parser;
  private final Tokens tokens;

  FromParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  TableReference tables() {
    int outside = parser.nesting.enter();
    TableReference left = joins();
    while (tokens.accept(',')) {
      parser.nesting.wrap();
      left =
          new TableReference.Joined(
              TableReference.Kind.INNER, left, joins(), null, List.of(), false);
    }
    parser.nesting.leave(outside);
    return left;
  }

  private TableReference joins() {
    int outside = parser.nesting.enter();
    TableReference left = factor();
    while (atJoin()) {
      parser.nesting.wrap();
      left = join(left);
    }
    parser.nesting.leave(outside);
    return left;
  }

  boolean atJoin() {
    return tokens.atAny("JOIN", "INNER", "CROSS", "STRAIGHT_JOIN", "LEFT", "RIGHT", "NATURAL");
  }

  private TableReference join(TableReference left) {
    boolean natural = tokens.accept("NATURAL");
    TableReference.Kind kind = TableReference.Kind.INNER;
    if (tokens.atAny("LEFT", "RIGHT")) {
      kind = TableReference.Kind.valueOf(tokens.nextWord());
      tokens.accept("OUTER");
    } else {
      tokens.acceptAny("INNER", "CROSS");
    }
    tokens.require(tokens.acceptAny("JOIN", "STRAIGHT_JOIN"));
    if (natural) {
      return new TableReference.Joined(kind, left, factor(), null, List.of(), true);
    }
    // An outer join must have a condition, so all the joins before that belong to its right side.
    boolean outer = kind != TableReference.Kind.INNER;
    TableReference right = outer ? joins() : factor();
    Expr on = parser.expressions.after("ON");
    List<String> using =
        on == null && tokens.accept("USING") ? tokens.parenthesizedList(tokens::name) : List.of();
    tokens.require(!outer || on != null || !using.isEmpty());
    return new TableReference.Joined(kind, left, right, on, using, false);
  }

  private TableReference factor() {
    if (tokens.accept("JSON_TABLE")) {
      return new JsonParser(parser).table();
    }
    boolean lateral = tokens.accept("LATERAL");
    tokens.require(!lateral || tokens.at('('));
    if (!tokens.accept('(')) {
      return named();
    }
    Query query;
    if (parser.queries.atQuery()) {
      query = parser.queries.query();
    } else {
      TableReference inner = tables();
      if (!(inner instanceof TableReference.Derived derived) || derived.alias() != null) {
        tokens.expect(')');
        return inner;
      }
      query = parser.queries.continueFrom(derived.query());
    }
    tokens.expect(')');
    String alias = alias();
    return new TableReference.Derived(
        query, alias, alias == null ? List.of() : tokens.optionalNames(), lateral);
  }

  TableReference.Named named() {
    TableName name = tokens.tableName();
    tokens.refuse("PARTITION", "PARTITION");
    String alias = alias();
    while (tokens.acceptAny("USE", "FORCE", "IGNORE")) {
      skipIndexHint();
    }
    return new TableReference.Named(name, alias);
  }

  private @Nullable String alias() {
    return tokens.accept("AS") || tokens.atName() ? tokens.name() : null;
  }

  /** Index hints cannot change an answer. */
  private void skipIndexHint() {
    tokens.require(tokens.acceptAny("INDEX", "KEY"));
    if (tokens.accept("FOR")) {
      tokens.require(
          tokens.accept("JOIN") || tokens.accept("ORDER", "BY") || tokens.accept("GROUP", "BY"));
    }
    tokens.arguments(tokens::anyName);
  }
}
