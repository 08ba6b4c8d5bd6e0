package dev.quarry.parser.token;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.ast.TableName;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The token stream as the grammar's rules use it: looking, accepting, expecting and failing. */
public final class Tokens {
  private static final int MAX_NAME_LENGTH = 64;

  private static final int QUOTED_CONTEXT = 80;

  /** Each ASCII character as a string, which keeps its hash for the grammar's switches. */
  private static final String[] SYMBOLS =
      IntStream.range(0, 128).mapToObj(Character::toString).toArray(String[]::new);

  /**
   * In what lies between two tokens: a plain comment, or else a mark of a versioned one or all of
   * one that is skipped.
   */
  private static final Pattern COMMENT =
      Pattern.compile("(?s)(/\\*(?!!).*?\\*/|(?:--|#)[^\\n]*)|/\\*!.*?\\*/|/\\*!\\d*|\\*/");

  public final Footprint footprint;
  private final byte[] sql;
  private final int from;
  private final int to;
  private final ParserOptions options;
  private final Lexer lexer = new Lexer();
  private final Lexer lookahead = new Lexer();
  private final ByteBuilder scratch = new ByteBuilder();
  private @Nullable String word;
  private int previousEnd;
  private @Nullable StringBuilder recorded;

  public Tokens(byte[] sql, int from, int to, ParserOptions options, Footprint footprint) {
    this.footprint = footprint;
    this.sql = sql;
    this.from = from;
    this.to = to;
    this.options = options;
    lexer.open(sql, from, to, options);
  }

  public ParserOptions options() {
    return options;
  }

  public TokenKind kind() {
    return lexer.kind();
  }

  public int position() {
    return lexer.start();
  }

  /** Whether nothing lies between this token and the one before it. */
  public boolean isAdjacent() {
    return lexer.start() == previousEnd;
  }

  public void advance() {
    if (recorded != null) {
      record(recorded);
    }
    previousEnd = lexer.end();
    word = null;
    lexer.advance();
    footprint.addToken(lexer);
  }

  /** A word in upper case, or a symbol. Empty for any other token. */
  public String word() {
    if (word == null) {
      boolean plain = kind() == TokenKind.WORD || kind() == TokenKind.SYMBOL;
      word = plain ? upperCase(lexer.start(), lexer.end()) : "";
    }
    return word;
  }

  /** As ASCII, so that no other letter turns into a keyword's when its case is changed. */
  private String upperCase(int start, int end) {
    if (kind() == TokenKind.SYMBOL && end - start == 1) {
      return SYMBOLS[sql[start]];
    }
    byte[] upper = Arrays.copyOfRange(sql, start, end);
    for (int i = 0; i < upper.length; i++) {
      upper[i] = (byte) (upper[i] >= 'a' && upper[i] <= 'z' ? upper[i] - 'a' + 'A' : upper[i]);
    }
    return new String(upper, US_ASCII);
  }

  /** Consumes the token and returns its {@link #word}. */
  public String nextWord() {
    String current = word();
    advance();
    return current;
  }

  /** A lexer that is this many tokens ahead, valid until the next call. */
  public Lexer peek(int distance) {
    lookahead.moveTo(lexer);
    for (int i = 0; i < distance; i++) {
      lookahead.advance();
    }
    return lookahead;
  }

  public boolean at(char symbol) {
    return lexer.isSymbol(symbol);
  }

  public boolean at(String text) {
    return lexer.is(text);
  }

  public boolean atAny(String... texts) {
    for (String text : texts) {
      if (at(text)) {
        return true;
      }
    }
    return false;
  }

  public boolean atStatementEnd() {
    return kind() == TokenKind.END || at(';');
  }

  public boolean accept(char symbol) {
    return advanceIf(at(symbol));
  }

  public boolean accept(String text) {
    return advanceIf(at(text));
  }

  /** Consumes both words, or neither. */
  public boolean accept(String first, String second) {
    return at(first) && peek(1).is(second) && accept(first) && accept(second);
  }

  public boolean acceptAny(String... texts) {
    return advanceIf(atAny(texts));
  }

  private boolean advanceIf(boolean matches) {
    if (matches) {
      advance();
    }
    return matches;
  }

  public void expect(char symbol) {
    require(accept(symbol));
  }

  /** Consumes these words in turn. */
  public void expect(String... texts) {
    for (String text : texts) {
      require(accept(text));
    }
  }

  /** Fails with a syntax error at this token unless the condition holds. */
  public void require(boolean condition) {
    if (!condition) {
      throw error();
    }
  }

  /** Refuses a feature of MySQL's if the token is one of the words that start it. */
  public void refuse(String feature, String... texts) {
    if (atAny(texts)) {
      throw SqlException.notSupported(feature);
    }
  }

  public boolean atName() {
    return kind() == TokenKind.QUOTED_NAME
        || (kind() == TokenKind.WORD && !ReservedWords.contains(word()));
  }

  public String name() {
    require(atName());
    return anyName();
  }

  /** A name where reserved words are allowed too, as after a dot. */
  public String anyName() {
    require(kind() == TokenKind.WORD || kind() == TokenKind.QUOTED_NAME);
    return new String(value(), UTF_8);
  }

  /** The name of a character set, engine or variable, which may also be given as a string. */
  public String lowerCaseName() {
    return (kind() == TokenKind.STRING ? string() : anyName()).toLowerCase(Locale.ROOT);
  }

  /** The name of a database or a table, or an alias of one. */
  public String objectName() {
    return options.storedName(name());
  }

  /** The same after a dot. */
  public String anyObjectName() {
    return options.storedName(anyName());
  }

  public TableName tableName() {
    if (ReservedWords.FUNCTIONS.contains(word()) && peek(1).isSymbol('(')) {
      require(!options.ignoreSpace() && peek(1).start() > position() + word().length());
    }
    String first = objectName();
    return accept('.') ? new TableName(first, anyObjectName()) : new TableName(null, first);
  }

  /** The name of a stored program, which keeps its case. */
  public TableName programName() {
    String first = name();
    if (!accept('.')) {
      return new TableName(null, checkedName(first));
    }
    if (first.isEmpty() || first.endsWith(" ") || first.length() > MAX_NAME_LENGTH) {
      throw new SqlException(ErrorCode.WRONG_DATABASE_NAME, first);
    }
    return new TableName(options.storedName(first), checkedName(anyName()));
  }

  /** That of a stored program or of a parameter, which MySQL keeps in utf8mb3. */
  public static String checkedName(String name) {
    if (name.codePointCount(0, name.length()) < name.length()) {
      throw new SqlException(ErrorCode.INVALID_CHARACTER_STRING, "utf8mb3", name);
    }
    if (name.length() > MAX_NAME_LENGTH) {
      throw new SqlException(ErrorCode.IDENTIFIER_TOO_LONG, name);
    }
    return name;
  }

  public boolean acceptIfNotExists() {
    boolean written = accept("IF", "NOT");
    require(!written || accept("EXISTS"));
    return written;
  }

  public String string() {
    require(kind() == TokenKind.STRING);
    return new String(value(), UTF_8);
  }

  /** An unsigned integer. One beyond the range of a long gives the largest long. */
  public long integer() {
    require(kind() == TokenKind.INTEGER);
    try {
      return Long.parseLong(new String(value(), US_ASCII));
    } catch (NumberFormatException tooLarge) {
      return Long.MAX_VALUE;
    }
  }

  /** Consumes a type's length, where MySQL allows a fraction and drops it. */
  public long wholePart() {
    if (kind() != TokenKind.DECIMAL) {
      return integer();
    }
    BigDecimal number = new BigDecimal(new String(value(), US_ASCII));
    return number.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
  }

  /** Consumes the token and returns the bytes that it stands for. */
  public byte[] value() {
    byte[] value = peekValue();
    advance();
    return value;
  }

  public byte[] peekValue() {
    int start = lexer.start();
    int end = lexer.end();
    scratch.clear();
    switch (kind()) {
      case STRING -> Quoting.unquote(sql, start, end, !options.noBackslashEscapes(), scratch);
      case QUOTED_NAME -> Quoting.unquote(sql, start, end, false, scratch);
      case HEX -> Quoting.decodeDigits(sql, start, end, 4, scratch);
      case BITS -> Quoting.decodeDigits(sql, start, end, 1, scratch);
      default -> scratch.append(sql, start, end);
    }
    return scratch.toBytes();
  }

  /** One or more elements with commas between them. */
  public <T> List<T> list(Supplier<T> element) {
    List<T> elements = new ArrayList<>();
    do {
      elements.add(element.get());
    } while (accept(','));
    return List.copyOf(elements);
  }

  public <T> List<T> parenthesizedList(Supplier<T> element) {
    expect('(');
    List<T> elements = list(element);
    expect(')');
    return elements;
  }

  /** A list in parentheses that may be empty. */
  public <T> List<T> arguments(Supplier<T> element) {
    expect('(');
    List<T> elements = at(')') ? List.of() : list(element);
    expect(')');
    return elements;
  }

  /** Names in parentheses, if they come next. */
  public List<String> optionalNames() {
    return at('(') ? parenthesizedList(this::name) : List.of();
  }

  /** The source from a position to the end of the last token consumed. */
  public String textFrom(int position) {
    return new String(sql, position, previousEnd - position, UTF_8);
  }

  /**
   * Runs a rule, and returns the source that it took, in a form that can be read without its
   * surroundings.
   */
  public String textOf(Runnable rule) {
    StringBuilder text = new StringBuilder();
    recorded = text;
    rule.run();
    recorded = null;
    return text.toString();
  }

  private void record(StringBuilder text) {
    if (!text.isEmpty()) {
      String gap = new String(sql, previousEnd, position() - previousEnd, UTF_8);
      String kept = gap.isBlank() ? gap : COMMENT.matcher(gap).replaceAll("$1");
      text.append(kept.isEmpty() && !gap.isEmpty() ? " " : kept);
    }
    text.append(new String(sql, position(), lexer.end() - position(), UTF_8));
  }

  public SqlException error() {
    int line = 1;
    for (int i = from; i < position(); i++) {
      line += sql[i] == '\n' ? 1 : 0;
    }
    int length = Math.min(to - position(), 4 * QUOTED_CONTEXT);
    String near = new String(sql, position(), length, UTF_8).stripTrailing();
    return new SqlException(
        ErrorCode.PARSE_ERROR, near.substring(0, Math.min(near.length(), QUOTED_CONTEXT)), line);
  }

  public String hints() {
    return lexer.hints();
  }
}
