package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.token.Footprint;
import dev.quarry.parser.token.Lexer;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses SQL by recursive descent. An instance ties together the rules for one statement. */
public final class Parser {
  /** How deep expressions and queries may nest. Chains of AND, OR or UNION count as one level. */
  public static final int MAX_NESTING = 256;

  private static final Set<String> REFUSED_STATEMENTS =
      Set.of(
          """
          BINLOG CACHE CHANGE CHECKSUM CLONE
          HANDLER HELP IMPORT INSTALL PURGE REPAIR
          RESTART SHUTDOWN STOP UNINSTALL XA
          """
              .split("\\s+"));

  private static final Pattern TIME_LIMIT_HINT =
      Pattern.compile("(?i)\\bMAX_EXECUTION_TIME\\s*\\(\\s*(\\d{1,18})\\s*\\)");

  final Tokens tokens;
  final Nesting nesting = new Nesting();
  final ExpressionParser expressions;
  final OperandParser operands;

  /** It gathers what one statement says about its result, so each in a program gets a new one. */
  QueryParser queries;

  /** The names of the stored program whose body is being read. */
  @Nullable ProgramScope program;

  private Parser(byte[] sql, int start, int end, ParserOptions options, LongConsumer memory) {
    tokens = new Tokens(sql, start, end, options, new Footprint(memory));
    expressions = new ExpressionParser(this);
    operands = new OperandParser(this);
    queries = new QueryParser(this);
  }

  /** Parses text that holds exactly one statement. */
  public static Statement parse(String sql, ParserOptions options) {
    byte[] bytes = sql.getBytes(UTF_8);
    return parseOnly(bytes, 0, bytes.length, options).statement();
  }

  /** Parses bytes that hold exactly one statement; a second is a syntax error. */
  public static ParsedStatement parseOnly(byte[] sql, int start, int end, ParserOptions options) {
    return parseOnly(sql, start, end, options, bytes -> {});
  }

  /**
   * Tells {@code memory}, which may throw, of the bytes that a large statement is going to take.
   */
  public static ParsedStatement parseOnly(
      byte[] sql, int start, int end, ParserOptions options, LongConsumer memory) {
    Parser parser = new Parser(sql, start, end, options, memory);
    Statement statement = parser.wholeStatement(sql, start, end);
    while (parser.tokens.at(';')) {
      parser.tokens.advance();
    }
    parser.tokens.require(parser.tokens.kind() == TokenKind.END);
    return new ParsedStatement(
        statement, parser.operands.markerCount(), end, false, parser.timeLimit());
  }

  /** Parses the statement that begins at {@code start}, and reads nothing past its semicolon. */
  public static ParsedStatement parseNext(byte[] sql, int start, int end, ParserOptions options) {
    return parseNext(sql, start, end, options, bytes -> {});
  }

  /** Tells {@code memory} as {@code parseOnly} does. */
  public static ParsedStatement parseNext(
      byte[] sql, int start, int end, ParserOptions options, LongConsumer memory) {
    Parser parser = new Parser(sql, start, end, options, memory);
    Statement statement = parser.wholeStatement(sql, start, end);
    int next = Lexer.skipSeparators(sql, parser.tokens.position(), end);
    return new ParsedStatement(
        statement, parser.operands.markerCount(), next, next < end, parser.timeLimit());
  }

  /** Parses text that holds exactly one expression, such as a column's stored default. */
  public static Expr parseExpression(String sql, ParserOptions options) {
    byte[] bytes = sql.getBytes(UTF_8);
    Parser parser = new Parser(bytes, 0, bytes.length, options, size -> {});
    Expr expression = parser.expressions.expression();
    parser.tokens.require(parser.tokens.kind() == TokenKind.END);
    return expression;
  }

  /** Parses a stored program from the texts that its definition gave. */
  public static Body parseProgram(
      ProgramKind kind,
      @Nullable TriggerTime time,
      String parameters,
      String body,
      ParserOptions options) {
    byte[] bytes = ("(" + parameters + ")" + body).getBytes(UTF_8);
    Parser parser = new Parser(bytes, 0, bytes.length, options, size -> {});
    BodyParser program = new BodyParser(parser, kind, time);
    program.parameters();
    return program.body();
  }

  /** One of the statements of a program. */
  Statement innerStatement() {
    queries = new QueryParser(this);
    Statement statement = queries.finish(statement());
    queries = new QueryParser(this);
    return statement;
  }

  private long timeLimit() {
    String hints = tokens.hints();
    Matcher hint = hints.isEmpty() ? null : TIME_LIMIT_HINT.matcher(hints);
    return hint != null && hint.find() ? Long.parseLong(hint.group(1)) : 0;
  }

  private Statement wholeStatement(byte[] sql, int start, int end) {
    if (Lexer.skipSeparators(sql, start, end) == end) {
      throw new SqlException(ErrorCode.EMPTY_QUERY);
    }
    Statement statement = tokens.atStatementEnd() ? new Control.Empty() : statement();
    statement = queries.finish(statement);
    tokens.require(tokens.atStatementEnd());
    return statement;
  }

  private Statement statement() {
    if (tokens.atAny("CALL", "DO", "PREPARE", "EXECUTE", "DEALLOCATE")
        || (tokens.at("DROP") && tokens.peek(1).is("PREPARE"))) {
      return new InvocationParser(this).statement();
    }
    DclParser accounts = new DclParser(this);
    if (accounts.atStatement()) {
      return accounts.statement();
    }
    return switch (tokens.word()) {
      case "CREATE", "DROP", "ALTER", "RENAME", "TRUNCATE", "ANALYZE", "CHECK", "OPTIMIZE" ->
          new DdlParser(this).statement();
      case "SHOW", "DESCRIBE", "DESC", "EXPLAIN" -> new ShowParser(this).statement();
      case "SET",
          "USE",
          "BEGIN",
          "START",
          "COMMIT",
          "ROLLBACK",
          "SAVEPOINT",
          "RELEASE",
          "RESET",
          "KILL",
          "LOCK",
          "UNLOCK",
          "FLUSH" ->
          new ControlParser(this).statement();
      case "BACKUP" -> new ControlParser(this).statement();
      case "SIGNAL", "RESIGNAL", "GET" -> new DiagnosticsParser(this).statement();
      case "LOAD" -> new DmlParser(this).loadData();
      default -> {
        if (REFUSED_STATEMENTS.contains(tokens.word())) {
          throw SqlException.notSupported(tokens.word());
        }
        yield queryOrWrite();
      }
    };
  }

  /** The statements that can be explained. */
  Statement queryOrWrite() {
    if (tokens.atAny("INSERT", "REPLACE")) {
      return new DmlParser(this).insert();
    }
    List<Query.CommonTable> with = queries.with();
    return switch (tokens.word()) {
      case "UPDATE" -> new DmlParser(this).update(with);
      case "DELETE" -> new DmlParser(this).delete(with);
      default -> queries.queryAfter(with);
    };
  }
}
