package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.parser.token.Lexer;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.Lists;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.TemporalParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses the operands of expressions: literals, names, variables, CASE and parentheses. */
final class OperandParser {
  private static final byte[] NO_BYTES = {};

  private final Parser parser;
  private final Tokens tokens;
  private int markerCount;
  private int localCount;

  OperandParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  int markerCount() {
    return markerCount;
  }

  Expr operand() {
    return switch (tokens.kind()) {
      case INTEGER -> literal(LiteralKind.INTEGER, null);
      case DECIMAL -> literal(LiteralKind.DECIMAL, null);
      case DOUBLE -> literal(LiteralKind.DOUBLE, null);
      case HEX, BITS -> literal(LiteralKind.BITS, null);
      case STRING -> string(null);
      case QUOTED_NAME -> nameOrCall();
      case WORD -> startingWithWord();
      case SYMBOL -> startingWithSymbol();
      case INVALID, END -> throw tokens.error();
    };
  }

  private Expr.Literal literal(LiteralKind kind, @Nullable String characterSet) {
    int position = tokens.position();
    return new Expr.Literal(kind, tokens.value(), characterSet, position);
  }

  /** Adjacent strings are one. Having no single token, that one has no position. */
  Expr.Literal string(@Nullable String characterSet) {
    tokens.require(tokens.kind() == TokenKind.STRING);
    Expr.Literal first = literal(LiteralKind.STRING, characterSet);
    if (tokens.kind() != TokenKind.STRING) {
      return first;
    }
    ByteBuilder joined = new ByteBuilder().append(first.value());
    while (tokens.kind() == TokenKind.STRING) {
      joined.append(tokens.value());
    }
    return new Expr.Literal(LiteralKind.STRING, joined.toBytes(), characterSet, -1);
  }

  /** After an introducer, a string stands for the very bytes that the client sent. */
  private Expr.Literal introduced(String characterSet) {
    Expr.Literal text = string(characterSet);
    Slice sent =
        new Recoder()
            .convert(Slice.of(text.value()), tokens.options().client(), CharacterSet.BINARY);
    return new Expr.Literal(LiteralKind.STRING, sent.toBytes(), characterSet, text.position());
  }

  /** A string literal for text that was not written as one. */
  static Expr.Literal stringOf(String text) {
    return new Expr.Literal(LiteralKind.STRING, text.getBytes(UTF_8), null, -1);
  }

  private Expr startingWithSymbol() {
    if (tokens.at('(')) {
      List<Expr> values = parenthesized();
      return values.size() == 1 ? values.get(0) : new Expr.Row(values);
    }
    if (tokens.options().markers() && tokens.accept('?')) {
      return new Expr.Marker(markerCount++);
    }
    if (tokens.at("@@")) {
      return systemVariable();
    }
    if (tokens.accept('{')) {
      return escape();
    }
    Expr.UserVariable variable = userVariable();
    return tokens.accept(":=")
        ? new Expr.Assignment(variable.name(), parser.expressions.expression())
        : variable;
  }

  /** A user variable or a local one, to be given a value. */
  Expr target() {
    return tokens.at('@') ? userVariable() : local();
  }

  /** How many markers, and variables of a stored program, have been read. */
  int variableCount() {
    return markerCount() + localCount;
  }

  Expr.Local local() {
    localCount++;
    String name = tokens.kind() == TokenKind.STRING ? tokens.string() : tokens.name();
    Expr.Local found = parser.program == null ? null : parser.program.variable(name);
    if (found == null) {
      throw new SqlException(ErrorCode.UNDECLARED_VARIABLE, name);
    }
    return found;
  }

  List<String> userVariableNames() {
    return tokens.list(() -> userVariable().name());
  }

  /**
   * An ODBC escape is what it encloses, but {@code d}, {@code t} and {@code ts} give a string their
   * type if it is of that form.
   */
  private Expr escape() {
    LiteralKind kind =
        switch (tokens.anyName().toLowerCase(Locale.ROOT)) {
          case "d" -> LiteralKind.DATE;
          case "t" -> LiteralKind.TIME;
          case "ts" -> LiteralKind.TIMESTAMP;
          default -> null;
        };
    Expr value = parser.expressions.expression();
    tokens.expect('}');
    return kind != null
            && value instanceof Expr.Literal text
            && text.kind() == LiteralKind.STRING
            && TemporalParser.literal(
                    kind == LiteralKind.TIMESTAMP
                        ? TypeKind.DATETIME
                        : TypeKind.valueOf(kind.name()),
                    Slice.of(text.value()))
                != null
        ? new Expr.Literal(kind, text.value(), null, -1)
        : value;
  }

  Expr.UserVariable userVariable() {
    tokens.expect('@');
    tokens.require(tokens.isAdjacent());
    if (tokens.kind() == TokenKind.STRING || tokens.kind() == TokenKind.QUOTED_NAME) {
      return new Expr.UserVariable(tokens.lowerCaseName());
    }
    int start = tokens.position();
    tokens.require(atVariablePart());
    while (tokens.isAdjacent() && atVariablePart()) {
      tokens.advance();
    }
    return new Expr.UserVariable(tokens.textFrom(start).toLowerCase(Locale.ROOT));
  }

  private boolean atVariablePart() {
    return tokens.kind() == TokenKind.WORD || tokens.kind() == TokenKind.INTEGER || tokens.at('.');
  }

  Expr.SystemVariable systemVariable() {
    tokens.expect("@@");
    VariableScope scope = VariableScope.UNSTATED;
    if (tokens.peek(1).isSymbol('.')) {
      scope = scope();
      tokens.expect('.');
    }
    return new Expr.SystemVariable(scope, tokens.lowerCaseName());
  }

  /** A scope, if one comes next. */
  VariableScope scope() {
    if (tokens.atAny("GLOBAL", "PERSIST", "PERSIST_ONLY")) {
      return VariableScope.valueOf(tokens.nextWord());
    }
    return tokens.acceptAny("SESSION", "LOCAL") ? VariableScope.SESSION : VariableScope.UNSTATED;
  }

  /** Expressions in parentheses, or one subquery. */
  List<Expr> parenthesized() {
    tokens.expect('(');
    List<Expr> values =
        parser.queries.atQuery()
            ? List.of(new Expr.Subquery(parser.queries.query()))
            : tokens.list(parser.expressions::expression);
    // Only the token after "((SELECT 1)" tells a set operation from an expression.
    if (values.size() == 1 && values.get(0) instanceof Expr.Subquery first) {
      values = List.of(new Expr.Subquery(parser.queries.continueFrom(first.query())));
    }
    tokens.expect(')');
    return values;
  }

  private Expr startingWithWord() {
    String word = tokens.word();
    switch (word) {
      case "NULL", "TRUE", "FALSE" -> {
        int position = tokens.position();
        return new Expr.Literal(LiteralKind.valueOf(tokens.nextWord()), NO_BYTES, null, position);
      }
      case "DATE", "TIME", "TIMESTAMP" -> {
        if (tokens.peek(1).kind() == TokenKind.STRING) {
          return literal(LiteralKind.valueOf(tokens.nextWord()), null);
        }
      }
      case "N" -> {
        Lexer next = tokens.peek(1);
        if (next.kind() == TokenKind.STRING && next.start() == tokens.position() + 1) {
          tokens.advance();
          return introduced("utf8mb3");
        }
      }
      case "CASE" -> {
        return caseExpression();
      }
      case "EXISTS" -> {
        tokens.advance();
        return new Expr.Exists(withoutStars(parser.queries.parenthesized()));
      }
      default -> {
        if (word.startsWith("_") && CharacterSet.isInMySql(word.substring(1))) {
          String characterSet = tokens.lowerCaseName().substring(1);
          boolean digits = tokens.kind() == TokenKind.HEX || tokens.kind() == TokenKind.BITS;
          return digits ? literal(LiteralKind.STRING, characterSet) : introduced(characterSet);
        }
      }
    }
    return nameOrCall();
  }

  /**
   * As in MySQL, a star whose values cannot matter to EXISTS is a 1, and so needs no privilege on
   * columns.
   */
  private static Query withoutStars(Query query) {
    if (!(query instanceof Query.Select select)
        || select.having() != null
        || (select.distinct() && select.limit() != null)) {
      return query;
    }
    Query.Item one =
        new Query.Value(
            new Expr.Literal(LiteralKind.INTEGER, new byte[] {'1'}, null, -1), null, "1");
    return select.withItems(
        Lists.map(select.items(), item -> item instanceof Query.Star ? one : item));
  }

  private Expr nameOrCall() {
    if (tokens.peek(1).isSymbol('(') || CallParser.needsNoParentheses(tokens.word())) {
      return new CallParser(parser).call();
    }
    Expr.Name written = columnName();
    if (tokens.at('(') && written.database() == null) {
      return new Expr.StoredCall(
          new TableName(written.table(), written.column()),
          tokens.arguments(parser.expressions::expression));
    }
    Expr name = parser.program == null ? written : parser.program.read(written);
    localCount += name instanceof Expr.Local ? 1 : 0;
    if (!tokens.atAny("->", "->>")) {
      return name;
    }
    boolean unquotes = tokens.nextWord().equals("->>");
    Expr part = new Expr.Operation("json_extract", name, string(null));
    return unquotes ? new Expr.Operation("json_unquote", part) : part;
  }

  Expr.Name columnName() {
    String first = tokens.name();
    if (!tokens.accept('.')) {
      return new Expr.Name(null, null, first);
    }
    String qualifier = tokens.options().storedName(first);
    String second = tokens.anyName();
    return tokens.accept('.')
        ? new Expr.Name(qualifier, tokens.options().storedName(second), tokens.anyName())
        : new Expr.Name(null, qualifier, second);
  }

  private Expr caseExpression() {
    tokens.expect("CASE");
    Expr operand = tokens.at("WHEN") ? null : parser.expressions.expression();
    List<Expr> conditions = new ArrayList<>();
    List<Expr> results = new ArrayList<>();
    do {
      tokens.expect("WHEN");
      conditions.add(parser.expressions.expression());
      tokens.expect("THEN");
      results.add(parser.expressions.expression());
    } while (tokens.at("WHEN"));
    Expr otherwise = parser.expressions.after("ELSE");
    tokens.expect("END");
    return new Expr.Case(operand, List.copyOf(conditions), List.copyOf(results), otherwise);
  }
}
