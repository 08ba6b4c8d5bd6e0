package dev.quarry.parser;

import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses operators by their precedence. {@link OperandParser} reads what lies between them. */
final class ExpressionParser {
  private static final int NONE = 0;
  private static final int OR = 1;
  private static final int XOR = 2;
  private static final int AND = 3;
  private static final int NOT = 4;
  private static final int COMPARISON = 5;
  private static final int PREDICATE = 6;
  private static final int BIT_OR = 7;
  private static final int BIT_AND = 8;
  private static final int SHIFT = 9;
  private static final int SUM = 10;
  private static final int PRODUCT = 11;
  private static final int BIT_XOR = 12;
  private static final int CONCAT = 13;
  private static final int PREFIX = 14;
  private static final int COLLATE = 15;

  private static final Set<String> TIME_UNITS =
      Set.of(
          """
          MICROSECOND SECOND MINUTE HOUR DAY WEEK MONTH QUARTER YEAR SECOND_MICROSECOND
          MINUTE_MICROSECOND MINUTE_SECOND HOUR_MICROSECOND HOUR_SECOND HOUR_MINUTE
          DAY_MICROSECOND DAY_SECOND DAY_MINUTE DAY_HOUR YEAR_MONTH
          """
              .split("\\s+"));

  private final Parser parser;
  private final Tokens tokens;

  ExpressionParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  Expr expression() {
    return expression(OR);
  }

  /** An expression without comparisons or logic at its top, so that IN may follow it. */
  Expr arithmetic() {
    return expression(BIT_OR);
  }

  /** An expression that follows a keyword, if that keyword comes next. */
  @Nullable Expr after(String keyword) {
    return tokens.accept(keyword) ? expression() : null;
  }

  /** A value to assign, which may be the word DEFAULT. */
  Expr expressionOrDefault() {
    if (tokens.at("DEFAULT") && !tokens.peek(1).isSymbol('(')) {
      tokens.advance();
      return new Expr.Default(null);
    }
    return expression();
  }

  String timeUnit() {
    String unit = tokens.word().replace("SQL_TSI_", "");
    tokens.require(TIME_UNITS.contains(unit));
    tokens.advance();
    return unit;
  }

  /** Reads the amount and unit that follow the word INTERVAL. */
  Expr interval(Expr date, boolean subtract) {
    Expr amount = expression();
    return new Expr.DateAdd(date, amount, timeUnit(), subtract);
  }

  private Expr expression(int loosest) {
    int outside = parser.nesting.enter();
    Expr left = prefixed(loosest);
    for (int level = precedence(); level >= loosest; level = precedence()) {
      parser.nesting.wrap();
      left =
          switch (level) {
            case OR, AND -> chain(left, level);
            case COMPARISON -> comparison(left);
            case PREDICATE -> predicate(left);
            default -> binary(left, level);
          };
    }
    parser.nesting.leave(outside);
    return left;
  }

  /** How tightly the token binds as an operator after an operand. */
  private int precedence() {
    if (tokens.at(',') || tokens.at(')')) {
      return NONE; // by far the most common, in a long VALUES list
    }
    return switch (tokens.word()) {
      case "OR" -> OR;
      case "||" -> tokens.options().pipesAsConcat() ? CONCAT : OR;
      case "XOR" -> XOR;
      case "AND", "&&" -> AND;
      case "=", "<>", "!=", "<", "<=", ">", ">=", "<=>", "IS" -> COMPARISON;
      case "IN", "BETWEEN", "LIKE", "REGEXP", "RLIKE" -> PREDICATE;
      case "NOT" -> tokens.peek(1).is("NULL") ? NONE : PREDICATE;
      case "SOUNDS" -> tokens.peek(1).is("LIKE") ? PREDICATE : NONE;
      case "MEMBER" -> tokens.peek(1).is("OF") ? PREDICATE : NONE;
      case "|" -> BIT_OR;
      case "&" -> BIT_AND;
      case "<<", ">>" -> SHIFT;
      case "+", "-" -> SUM;
      case "*", "/", "%", "DIV", "MOD" -> PRODUCT;
      case "^" -> BIT_XOR;
      case "COLLATE" -> COLLATE;
      default -> NONE;
    };
  }

  private Expr prefixed(int loosest) {
    return switch (tokens.word()) {
      case "NOT" -> {
        boolean high = tokens.options().highNot();
        tokens.require(high || loosest <= NOT);
        yield unary("not", high ? PREFIX : NOT);
      }
      case "!" -> unary("not", PREFIX);
      case "-" -> unary("negate", PREFIX);
      case "~" -> unary("~", PREFIX);
      case "+" -> {
        tokens.advance();
        yield expression(PREFIX);
      }
      case "BINARY" -> {
        tokens.advance();
        SqlType binary = SqlType.varbinary(DataType.UNSTATED_LENGTH);
        yield new Expr.Cast(expression(PREFIX), new DataType(binary, null, null));
      }
      case "INTERVAL" -> leadingInterval();
      default -> parser.operands.operand();
    };
  }

  private Expr unary(String name, int level) {
    tokens.advance();
    return new Expr.Operation(name, expression(level));
  }

  /** {@code INTERVAL 1 DAY + date}, or the function of the same name. */
  private Expr leadingInterval() {
    tokens.advance();
    Expr amount = expression();
    if (amount instanceof Expr.Row row) {
      return new Expr.Operation("interval", row.values());
    }
    String unit = timeUnit();
    tokens.expect('+');
    return new Expr.DateAdd(expression(PRODUCT), amount, unit, false);
  }

  private Expr chain(Expr first, int level) {
    List<Expr> terms = new ArrayList<>(List.of(first));
    while (precedence() == level) {
      tokens.advance();
      terms.add(expression(level + 1));
    }
    return new Expr.Operation(level == AND ? "and" : "or", List.copyOf(terms));
  }

  private Expr binary(Expr left, int level) {
    String operator = tokens.nextWord();
    if (level == COLLATE) {
      return new Expr.Collate(left, tokens.lowerCaseName());
    }
    if (level == SUM && tokens.accept("INTERVAL")) {
      return interval(left, operator.equals("-"));
    }
    String name =
        switch (operator) {
          case "MOD" -> "%";
          case "||" -> "concat";
          default -> operator.toLowerCase(Locale.ROOT);
        };
    return new Expr.Operation(name, left, expression(level + 1));
  }

  private Expr comparison(Expr left) {
    String operator = tokens.nextWord();
    if (operator.equals("IS")) {
      boolean negated = tokens.accept("NOT");
      String test =
          switch (tokens.word()) {
            case "NULL", "UNKNOWN" -> "isnull";
            case "TRUE" -> "istrue";
            case "FALSE" -> "isfalse";
            default -> throw tokens.error();
          };
      boolean mayContinue = tokens.nextWord().equals("NULL");
      tokens.require(mayContinue || precedence() < COMPARISON);
      return negatedIf(negated, new Expr.Operation(test, left));
    }
    String name = operator.equals("!=") ? "<>" : operator;
    if (tokens.atAny("ANY", "SOME", "ALL") && tokens.peek(1).isSymbol('(')) {
      tokens.require(!name.equals("<=>"));
      boolean all = tokens.nextWord().equals("ALL");
      return new Expr.Quantified(left, name, all, parser.queries.parenthesized());
    }
    return new Expr.Operation(name, left, expression(PREDICATE));
  }

  private Expr predicate(Expr left) {
    if (tokens.accept("MEMBER")) {
      tokens.accept("OF");
      tokens.expect('(');
      Expr array = expression();
      tokens.expect(')');
      return new Expr.Operation("member_of", left, array);
    }
    boolean negated = tokens.accept("NOT");
    if (!negated && tokens.accept("SOUNDS", "LIKE")) {
      return new Expr.Operation(
          "=", new Expr.Operation("soundex", left), new Expr.Operation("soundex", arithmetic()));
    }

    tokens.require(tokens.atAny("IN", "BETWEEN", "LIKE", "REGEXP", "RLIKE"));
    Expr test =
        switch (tokens.nextWord()) {
          case "IN" -> in(left);
          case "BETWEEN" -> {
            Expr low = arithmetic();
            tokens.expect("AND");
            yield new Expr.Between(left, low, expression(PREDICATE));
          }
          case "LIKE" -> like(left, arithmetic());
          default -> new Expr.Operation("regexp_like", left, arithmetic());
        };
    return negatedIf(negated, test);
  }

  /** Under NO_BACKSLASH_ESCAPES nothing escapes by default, and that may not be asked for. */
  private Expr like(Expr text, Expr pattern) {
    boolean noDefault = tokens.options().noBackslashEscapes();
    if (!tokens.accept("ESCAPE") || tokens.accept("NULL")) {
      return noDefault
          ? new Expr.Operation("like", text, pattern, OperandParser.stringOf(""))
          : new Expr.Operation("like", text, pattern);
    }
    Expr escape = expression(PREFIX);
    if (noDefault && escape instanceof Expr.Literal literal && literal.value().length == 0) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "ESCAPE");
    }
    return new Expr.Operation("like", text, pattern, escape);
  }

  private Expr in(Expr value) {
    List<Expr> list = parser.operands.parenthesized();
    return list.size() == 1 && list.get(0) instanceof Expr.Subquery subquery
        ? new Expr.Quantified(value, "=", false, subquery.query())
        : new Expr.InList(value, list);
  }

  private static Expr negatedIf(boolean negated, Expr test) {
    return negated ? new Expr.Operation("not", test) : test;
  }
}
