package dev.quarry.parser;

import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
    // The inner joins that have had no condition so far. One may still come, after further joins.
    Deque<TableReference.Joined> open = new ArrayDeque<>();
    while (atJoin() || (!open.isEmpty() && tokens.atAny("ON", "USING"))) {
      parser.nesting.wrap();
      TableReference.Joined join;
      if (atJoin()) {
        join = join(left);
      } else {
        TableReference.Joined last = open.pop();
        join = withCondition(last.kind(), last.left(), withoutLeftOf(last, left));
      }
      if (join.on() == null && join.using().isEmpty() && !join.natural()) {
        open.push(join);
      }
      left = join;
    }
    parser.nesting.leave(outside);
    return left;
  }

  /** A chain of joins, from the right side of one of them on. */
  private static TableReference withoutLeftOf(TableReference.Joined first, TableReference chain) {
    TableReference.Joined join = (TableReference.Joined) chain;
    return join == first
        ? join.right()
        : new TableReference.Joined(
            join.kind(),
            withoutLeftOf(first, join.left()),
            join.right(),
            join.on(),
            join.using(),
            join.natural());
  }

  boolean atJoin() {
    return tokens.atAny("JOIN", "INNER", "CROSS", "STRAIGHT_JOIN", "LEFT", "RIGHT", "NATURAL");
  }

  private TableReference.Joined join(TableReference left) {
    boolean natural = tokens.accept("NATURAL");
    TableReference.Kind kind = TableReference.Kind.INNER;
    if (tokens.atAny("LEFT", "RIGHT")) {
      kind = TableReference.Kind.valueOf(tokens.nextWord());
      tokens.accept("OUTER");
    } else {
      tokens.require(!natural || !tokens.atAny("CROSS", "STRAIGHT_JOIN"));
      tokens.acceptAny("INNER", "CROSS");
    }
    tokens.require(tokens.acceptAny("JOIN", "STRAIGHT_JOIN"));
    if (natural) {
      return new TableReference.Joined(kind, left, factor(), null, List.of(), true);
    }
    // An outer join must have a condition, so all the joins before that belong to its right side.
    return withCondition(kind, left, kind == TableReference.Kind.INNER ? factor() : joins());
  }

  private TableReference.Joined withCondition(
      TableReference.Kind kind, TableReference left, TableReference right) {
    Expr on = parser.expressions.after("ON");
    List<String> using =
        on == null && tokens.accept("USING") ? tokens.parenthesizedList(tokens::name) : List.of();
    tokens.require(kind == TableReference.Kind.INNER || on != null || !using.isEmpty());
    return new TableReference.Joined(kind, left, right, on, using, false);
  }

  private TableReference factor() {
    if (tokens.accept("JSON_TABLE")) {
      return new JsonParser(parser).table();
    }
    if (tokens.accept("FILE", "(")) {
      return new FileParser(parser).table(() -> ReportParser.atQualify(tokens) ? null : alias());
    }
    if (tokens.accept('{')) {
      // ODBC's escape for an outer join
      tokens.expect("OJ");
      TableReference escaped = joins();
      tokens.expect('}');
      return escaped;
    }
    boolean lateral = tokens.accept("LATERAL");
    tokens.require(!lateral || tokens.at('('));
    if (!tokens.accept('(')) {
      return named(true);
    }
    Query query;
    if (parser.queries.atQuery()) {
      query = parser.queries.query();
    } else {
      TableReference inner = tables();
      if (!(inner instanceof TableReference.Derived derived) || derived.alias() != null) {
        tokens.require(
            !lateral
                && (inner instanceof TableReference.Named
                    || inner instanceof TableReference.Joined));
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

  TableReference.Named named(boolean mayHaveHints) {
    TableName name = tokens.tableName();
    List<String> partitions = PartitionParser.selection(tokens);
    String alias = ReportParser.atQualify(tokens) ? null : alias();
    if (!mayHaveHints && partitions.isEmpty()) { // DELETE has them after the alias
      partitions = PartitionParser.selection(tokens);
    }
    List<String> indexes = new ArrayList<>();
    Set<String> kinds = new HashSet<>();
    while (mayHaveHints && tokens.atAny("USE", "FORCE", "IGNORE")) {
      String kind = tokens.nextWord();
      kinds.add(kind);
      indexes.addAll(hintedIndexes(kind));
    }
    if (kinds.contains("USE") && kinds.contains("FORCE")) {
      throw new SqlException(ErrorCode.WRONG_USAGE, "USE INDEX", "FORCE INDEX");
    }
    return new TableReference.Named(name, alias, List.copyOf(indexes), partitions);
  }

  private @Nullable String alias() {
    return tokens.accept("AS") || tokens.atName() ? tokens.objectName() : null;
  }

  private List<String> hintedIndexes(String kind) {
    tokens.require(tokens.acceptAny("INDEX", "KEY"));
    if (tokens.accept("FOR")) {
      tokens.require(
          tokens.accept("JOIN") || tokens.accept("ORDER", "BY") || tokens.accept("GROUP", "BY"));
    }
    return kind.equals("USE")
        ? tokens.arguments(tokens::anyName)
        : tokens.parenthesizedList(tokens::anyName);
  }
}
