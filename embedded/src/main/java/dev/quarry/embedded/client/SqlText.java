package dev.quarry.embedded.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quarry.engine.PreparedStatement;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.parser.token.TokenCursor;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.Parameters;
import dev.quarry.types.vector.Vector;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A statement's text with its JDBC escapes resolved, and what one connection knows about it. */
public final class SqlText {
  private static final int[] NO_MARKERS = {};

  /** The words after an opening brace that are no part of MySQL's spelling. */
  private static final List<String> ESCAPE_WORDS = List.of("FN", "OJ", "D", "T", "TS");

  private final byte[] sql;
  private final int[] markers;
  private final ParserOptions options;
  private final String firstWord;

  /** Kept once it is known, for a prepared statement's later executions. */
  private @Nullable Boolean isWrite;

  /** Null until the first execution, and if the engine takes no markers where this has them. */
  private @Nullable PreparedStatement prepared;

  private @Nullable String preparedIn;

  /** By their sizes. */
  private final Map<Integer, Optional<SqlText>> groups = new HashMap<>();

  private SqlText(byte[] sql, int[] markers, ParserOptions options) {
    this.sql = sql;
    this.markers = markers;
    this.options = options;
    TokenCursor first = new TokenCursor(sql, options);
    firstWord =
        new String(sql, first.start(), first.end() - first.start(), UTF_8).toUpperCase(Locale.ROOT);
  }

  static SqlText plain(String text, boolean escapes, ParserOptions options) {
    byte[] sql = text.getBytes(UTF_8);
    if (escapes && text.indexOf('{') >= 0) {
      blankEscapes(sql, options);
    }
    return new SqlText(sql, NO_MARKERS, options);
  }

  static SqlText withMarkers(String text, ParserOptions options) {
    byte[] sql = plain(text, true, options).sql;
    IntStream.Builder markers = IntStream.builder();
    for (TokenCursor token = new TokenCursor(sql, options); !token.atEnd(); token.advance()) {
      if (token.is("?")) {
        markers.add(token.start());
      }
    }
    return new SqlText(sql, markers.build().toArray(), options);
  }

  /** Without its braces, and in some cases its first word, each escape is MySQL's own syntax. */
  private static void blankEscapes(byte[] sql, ParserOptions options) {
    boolean opened = false;
    TokenCursor token = new TokenCursor(sql.clone(), options);
    for (; !token.atEnd(); token.advance()) {
      if (token.is("{") || token.is("}") || (opened && ESCAPE_WORDS.stream().anyMatch(token::is))) {
        Arrays.fill(sql, token.start(), token.end(), (byte) ' ');
      }
      opened = token.is("{");
    }
  }

  public static String quoteName(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  public int markerCount() {
    return markers.length;
  }

  /** In upper case. */
  public String firstWord() {
    return firstWord;
  }

  /** Whether it is an INSERT with ON DUPLICATE KEY UPDATE. */
  public boolean isUpsert() {
    boolean afterDuplicate = false;
    for (TokenCursor token = new TokenCursor(sql, options); !token.atEnd(); token.advance()) {
      if (afterDuplicate && token.is("KEY")) {
        return true;
      }
      afterDuplicate = token.is("DUPLICATE");
    }
    return false;
  }

  /** Whether anything follows a semicolon. */
  public boolean holdsSeveral() {
    boolean ended = false;
    for (TokenCursor token = new TokenCursor(sql, options); !token.atEnd(); token.advance()) {
      if (ended && !token.is(";")) {
        return true;
      }
      ended = token.is(";");
    }
    return false;
  }

  public boolean isShutdown() {
    return firstWord.equals("SHUTDOWN") && toString().matches("(?i)\\s*SHUTDOWN[\\s;]*");
  }

  /** Whether it starts with a statement that has no syntax error. */
  public boolean parses() {
    return parseOrNull() != null;
  }

  private @Nullable Statement parseOrNull() {
    try {
      return parse();
    } catch (SqlException e) {
      return null;
    }
  }

  /** Whether it starts with a write. One with a syntax error is none. */
  public boolean isWrite() {
    if (isWrite == null) {
      isWrite = parseOrNull() instanceof Dml;
    }
    return isWrite;
  }

  /** Its first statement. */
  public Statement parse() {
    return Parser.parseNext(sql, 0, sql.length, options.withMarkers()).statement();
  }

  @Override
  public String toString() {
    return new String(sql, UTF_8);
  }

  /** See {@link InsertGroups}. */
  @Nullable SqlText group(int rows) {
    return groups
        .computeIfAbsent(
            rows,
            size ->
                Optional.ofNullable(InsertGroups.groupText(sql, markers.length, size, options))
                    .map(text -> withMarkers(text, options)))
        .orElse(null);
  }

  boolean wasReadWith(ParserOptions current) {
    return options == current || options.equals(current);
  }

  Result execute(Session session, @Nullable Object[] arguments) throws SQLException {
    if (arguments.length != markers.length) {
      throw SqlErrors.wrongParameterCount(markers.length, arguments.length);
    }
    PreparedStatement statement = markers.length == 0 ? null : prepared(session);
    if (statement != null) {
      JavaArguments.bind(
          arguments, session.variables().connectionCollation(), statement.parameters());
      try {
        return session.execute(statement);
      } catch (SqlException e) {
        // The planner cannot tell that two markers hold one value, as it can of two literals.
        if (e.code() != ErrorCode.FIELD_NOT_IN_GROUP
            && e.code() != ErrorCode.ORDER_NOT_IN_DISTINCT_SELECT) {
          throw e;
        }
      }
    }
    byte[] text = withLiterals(arguments, session.variables().parserOptions());
    return session.execute(text, 0, text.length, false);
  }

  /**
   * Programs written for Connector/J, which puts values into the text, have markers where MySQL
   * takes only literals. So a statement that cannot be prepared is run that way, and any error
   * comes from that run.
   */
  private @Nullable PreparedStatement prepared(Session session) {
    if (prepared == null || !Objects.equals(preparedIn, session.database())) {
      preparedIn = session.database();
      try {
        prepared = session.prepare(sql, 0, sql.length);
      } catch (SqlException notPreparable) {
        prepared = null;
      }
    }
    return prepared;
  }

  List<ResultColumn> describe(Session session) {
    return session.prepare(sql, 0, sql.length).columns();
  }

  byte[] withLiterals(@Nullable Object[] arguments, ParserOptions current) throws SQLException {
    if (markers.length == 0) {
      return sql;
    } else if (current.ansiQuotes() != options.ansiQuotes()
        || current.noBackslashEscapes() != options.noBackslashEscapes()) {
      // A marker might now lie inside a string, where its value would turn into code.
      throw SqlErrors.misuse(
          "sql_mode has changed how quotes are read; prepare the statement again");
    }
    Parameters values = new Parameters(markers.length);
    JavaArguments.bind(arguments, Collation.UTF8MB4_0900_AI_CI, values);
    ByteBuilder text = new ByteBuilder();
    int copied = 0;
    for (int i = 0; i < markers.length; i++) {
      text.append(sql, copied, markers[i]).append(' ');
      text.append(literal(values.value(i), values.type(i)).getBytes(UTF_8)).append(' ');
      copied = markers[i] + 1;
    }
    return text.append(sql, copied, sql.length).toBytes();
  }

  private String literal(Vector value, SqlType type) {
    if (type.kind().isString() && type.collation() == Collation.BINARY) {
      return "x'" + HexFormat.of().formatHex((byte[]) requireNonNull(value.boxed(0))) + "'";
    }
    String text = ValueText.toString(value, 0, type);
    if (value.isNull(0) || type.kind().isNumeric()) {
      return text;
    }
    return options.noBackslashEscapes()
        ? "'" + text.replace("'", "''") + "'"
        : ValueText.quoted(text);
  }
}
