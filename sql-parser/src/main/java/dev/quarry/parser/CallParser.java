package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses function calls, among them those with keywords between their arguments. */
final class CallParser {
  /** The functions that may be written as a bare word, and the names that they stand for. */
  private static final Map<String, String> BARE_FUNCTIONS =
      Map.of(
          "CURRENT_DATE", "curdate",
          "CURRENT_TIME", "curtime",
          "CURRENT_TIMESTAMP", "now",
          "LOCALTIME", "now",
          "LOCALTIMESTAMP", "now",
          "CURRENT_USER", "current_user",
          "UTC_DATE", "utc_date",
          "UTC_TIME", "utc_time",
          "UTC_TIMESTAMP", "utc_timestamp");

  private static final Set<String> RESERVED_FUNCTIONS =
      Set.of(
          """
          CHAR CONVERT DATABASE DEFAULT GROUPING IF INSERT LEFT MOD REPEAT REPLACE RIGHT ROW SCHEMA VALUES
          """
              .split("\\s+"));

  private static final Set<String> AGGREGATES =
      Set.of(
          """
          APPROX_COUNT_DISTINCT AVG BIT_AND BIT_OR BIT_XOR COUNT JSON_ARRAYAGG JSON_OBJECTAGG MAX MEDIAN MIN
          PERCENTILE_CONT STD STDDEV STDDEV_POP STDDEV_SAMP SUM VAR_POP
          VAR_SAMP VARIANCE
          """
              .split("\\s+"));

  private final Parser parser;
  private final Tokens tokens;
  private final ExpressionParser expressions;

  CallParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
    this.expressions = parser.expressions;
  }

  static boolean needsNoParentheses(String word) {
    return BARE_FUNCTIONS.containsKey(word) || word.equals("MATCH");
  }

  Expr call() {
    String word = tokens.word();
    String bare = BARE_FUNCTIONS.get(word);
    if (bare != null) {
      tokens.advance();
      return new Expr.Operation(
          bare, tokens.at('(') ? tokens.arguments(expressions::expression) : List.of());
    }
    if (WindowParser.FUNCTIONS.contains(word)) {
      return new WindowParser(parser).function();
    }
    if (tokens.accept("MATCH")) {
      return match();
    }
    tokens.require(tokens.atName() || RESERVED_FUNCTIONS.contains(word));
    boolean reserved = !tokens.atName();
    String spelling = tokens.anyName();
    String name = spelling.toLowerCase(Locale.ROOT);
    tokens.expect('(');
    Expr call =
        AGGREGATES.contains(word) ? aggregate(name) : arguments(name, reserved ? null : spelling);
    tokens.expect(')');
    if (call instanceof Expr.GroupConcat) {
      tokens.refuse("group_concat as window function", "OVER");
    }
    return call instanceof Expr.Aggregate && tokens.at("OVER")
        ? new WindowParser(parser).over(call)
        : call;
  }

  private Expr groupConcat() {
    boolean distinct = tokens.accept("DISTINCT");
    List<Expr> values = tokens.list(expressions::expression);
    List<Query.Order> orderBy = parser.queries.orderBy();
    Expr separator =
        tokens.accept("SEPARATOR") ? parser.operands.operand() : OperandParser.stringOf(",");
    tokens.require(separator instanceof Expr.Literal);
    return new Expr.GroupConcat(distinct, values, orderBy, (Expr.Literal) separator);
  }

  private Expr aggregate(String name) {
    if (name.equals("percentile_cont")) {
      return new ReportParser(parser).percentile();
    }
    if (name.equals("json_objectagg")) {
      return new Expr.Aggregate(name, false, List.of(argumentBefore(","), argument()));
    }
    boolean distinct =
        Set.of("avg", "count", "max", "min", "sum").contains(name) && tokens.accept("DISTINCT");
    if (!distinct) {
      tokens.accept("ALL");
    }
    boolean count = name.equals("count");
    if (count && !distinct && tokens.accept('*')) {
      return new Expr.Aggregate(name, false, List.of());
    }
    return new Expr.Aggregate(
        name,
        distinct,
        count && distinct ? tokens.list(expressions::expression) : List.of(argument()));
  }

  private Expr arguments(String name, @Nullable String spelling) {
    return switch (name) {
      case "cast" -> cast();
      case "convert" -> convert();
      case "default" -> new Expr.Default(defaultedColumn());
      case "values" -> new Expr.InsertedValue(parser.operands.columnName());
      case "row" -> row();
      case "json_value" -> new JsonParser(parser).value();
      case "group_concat" -> groupConcat();
      case "mod" -> new Expr.Operation("%", argumentBefore(","), argument());
      case "extract" -> {
        String unit = expressions.timeUnit();
        tokens.expect("FROM");
        yield new Expr.Extract(unit, argument());
      }
      case "date_add", "date_sub", "adddate", "subdate" -> dateAdd(name);
      case "timestampadd" -> {
        String unit = unitArgument();
        Expr amount = argumentBefore(",");
        yield new Expr.DateAdd(argument(), amount, unit, false);
      }
      case "timestampdiff" ->
          new Expr.Operation(
              name, OperandParser.stringOf(unitArgument()), argumentBefore(","), argument());
      case "get_format" -> {
        tokens.require(tokens.atAny("DATE", "TIME", "DATETIME", "TIMESTAMP"));
        Expr type = OperandParser.stringOf(tokens.nextWord());
        tokens.expect(',');
        yield new Expr.Operation(name, type, argument());
      }
      case "char" -> {
        Expr bytes = new Expr.Operation(name, tokens.list(expressions::expression));
        yield tokens.accept("USING")
            ? new Expr.Operation(Expr.Cast.CHAR_USING, using(bytes))
            : bytes;
      }
      case "position" -> {
        Expr needle = expressions.arithmetic();
        tokens.expect("IN");
        yield new Expr.Operation("locate", needle, argument());
      }
      case "substring", "substr" -> substring();
      case "trim" -> trim();
      case "weight_string" -> weightString();
      default -> {
        List<Expr> arguments = tokens.at(')') ? List.of() : tokens.list(expressions::expression);
        tokens.require(suitsGrammar(name, arguments.size()));

        yield new Expr.Operation(name, arguments, spelling);
      }
    };
  }

  /** The arguments of a function whose name is a keyword are counted by the grammar. */
  private static boolean suitsGrammar(String name, int count) {
    return switch (name) {
      case "database", "schema", "user" -> count == 0;
      case "sysdate" -> count <= 1;
      case "ascii",
          "charset",
          "collation",
          "date",
          "day",
          "hour",
          "microsecond",
          "minute",
          "month",
          "quarter",
          "reverse",
          "second",
          "time",
          "year" ->
          count == 1;
      case "timestamp", "week" -> count == 1 || count == 2;
      case "left", "repeat", "right", "truncate" -> count == 2;
      case "format", "mid" -> count == 2 || count == 3;
      case "if", "replace" -> count == 3;
      case "insert" -> count == 4;
      case "coalesce" -> count > 0;
      default -> true;
    };
  }

  private Expr cast() {
    Expr value = argument();
    boolean inZone = tokens.accept("AT", "TIME");
    if (inZone) {
      tokens.expect("ZONE");
      tokens.accept("INTERVAL");
      value = new Expr.Operation("at_time_zone", value, parser.operands.string(null));
    }
    tokens.expect("AS");
    tokens.require(!inZone || tokens.at("DATETIME"));
    Expr.Cast cast = new Expr.Cast(value, new TypeParser(tokens).castType());
    if (!tokens.accept("ARRAY")) {
      return cast;
    }
    TypeParser.checkArrayElement(cast.type());
    return new Expr.Operation(Expr.Cast.TO_ARRAY, cast);
  }

  private Expr argument() {
    return expressions.expression();
  }

  private Expr argumentBefore(String separator) {
    Expr argument = argument();
    tokens.expect(separator);
    return argument;
  }

  private String unitArgument() {
    tokens.require(!tokens.word().replace("SQL_TSI_", "").contains("_"));
    String unit = expressions.timeUnit();
    tokens.expect(',');
    return unit;
  }

  private Expr row() {
    List<Expr> values = tokens.list(expressions::expression);
    tokens.require(values.size() > 1);
    return new Expr.Row(values);
  }

  private Expr convert() {
    Expr value = argument();
    if (tokens.accept("USING")) {
      return using(value);
    }
    tokens.expect(',');
    return new Expr.Cast(value, new TypeParser(tokens).castType());
  }

  private Expr using(Expr value) {
    SqlType text = SqlType.varchar(DataType.UNSTATED_LENGTH);
    return new Expr.Cast(value, new DataType(text, tokens.lowerCaseName(), null), true);
  }

  private Expr dateAdd(String name) {
    Expr date = argumentBefore(",");
    boolean subtract = name.contains("sub");
    if (tokens.accept("INTERVAL")) {
      return expressions.interval(date, subtract);
    }
    tokens.require(!name.startsWith("date_"));
    return new Expr.DateAdd(date, argument(), "DAY", subtract);
  }

  private Expr substring() {
    Expr text = argument();
    boolean keywords = tokens.at("FROM");
    tokens.expect(keywords ? "FROM" : ",");
    Expr start = argument();
    return tokens.accept(keywords ? "FOR" : ",")
        ? new Expr.Operation("substring", text, start, argument())
        : new Expr.Operation("substring", text, start);
  }

  /** Gives {@code trim}, {@code ltrim} or {@code rtrim}, with what to remove as second argument. */
  private Expr trim() {
    String name = tokens.at("LEADING") ? "ltrim" : tokens.at("TRAILING") ? "rtrim" : "trim";
    boolean sided = tokens.acceptAny("LEADING", "TRAILING", "BOTH");
    if (sided && tokens.accept("FROM")) {
      return new Expr.Operation(name, argument());
    }
    Expr first = argument();
    if (tokens.accept("FROM")) {
      return new Expr.Operation(name, argument(), first);
    }
    tokens.require(!sided);
    return new Expr.Operation(name, first);
  }

  private Expr weightString() {
    Expr text = argument();
    if (tokens.accept(',')) {
      return new Expr.Operation("weight_string", text, argument()); // as a view's text has it
    }
    if (!tokens.accept("AS")) {
      return new Expr.Operation("weight_string", text);
    }
    tokens.require(tokens.atAny("CHAR", "BINARY") && tokens.peek(1).isSymbol('('));
    DataType type = new TypeParser(tokens).castType();
    tokens.require(type.type().length() > 0);
    if (type.type().collation() == Collation.BINARY) {
      return new Expr.Operation("weight_string", new Expr.Cast(text, type));
    }
    byte[] count = Long.toString(type.type().length()).getBytes(UTF_8);
    return new Expr.Operation(
        "weight_string", text, new Expr.Literal(LiteralKind.INTEGER, count, null, -1));
  }

  private Expr match() {
    List<Expr.Name> columns =
        tokens.at('(')
            ? tokens.parenthesizedList(parser.operands::columnName)
            : tokens.list(parser.operands::columnName);
    tokens.expect("AGAINST");
    tokens.expect('(');
    Expr query = expressions.arithmetic();
    Expr.SearchMode mode = Expr.SearchMode.NATURAL_LANGUAGE;
    if (tokens.accept("IN", "BOOLEAN")) {
      tokens.expect("MODE");
      mode = Expr.SearchMode.BOOLEAN;
    } else {
      if (tokens.accept("IN")) {
        tokens.expect("NATURAL", "LANGUAGE", "MODE");
      }
      if (tokens.accept("WITH")) {
        tokens.expect("QUERY", "EXPANSION");
        mode = Expr.SearchMode.QUERY_EXPANSION;
      }
    }
    tokens.expect(')');
    return new Expr.Match(columns, query, mode);
  }

  private Expr.Name defaultedColumn() {
    Expr.Name name = parser.operands.columnName();
    if (parser.program != null && parser.program.read(name) instanceof Expr.Local) {
      throw new SqlException(ErrorCode.WRONG_COLUMN_NAME, name.column());
    }
    return name;
  }
}
