package dev.quarry.parser.token;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** Steps through the tokens of SQL text, allocating nothing. It is always on one token. */
public final class Lexer {
  /** Versioned comments up to this version are read as SQL. */
  private static final int SERVER_VERSION = 80499;

  private static final String[] LONG_SYMBOLS = {
    "<=>", "->>", "<=", ">=", "<>", "!=", "<<", ">>", "&&", "||", ":=", "->", "@@"
  };

  private byte[] sql = {};
  private int limit;
  private ParserOptions options = ParserOptions.DEFAULT;
  private TokenKind kind = TokenKind.END;
  private int start;
  private int end;
  private boolean inVersionedComment;
  private int hints = -1;

  /** Moves to the first token of the text. */
  void open(byte[] text, int from, int to, ParserOptions newOptions) {
    sql = text;
    limit = to;
    options = newOptions;
    kind = TokenKind.END;
    end = from;
    inVersionedComment = false;
    advance();
  }

  /** Moves to the token that another lexer is on. */
  void moveTo(Lexer other) {
    sql = other.sql;
    limit = other.limit;
    options = other.options;
    kind = other.kind;
    start = other.start;
    end = other.end;
    inVersionedComment = other.inVersionedComment;
  }

  public TokenKind kind() {
    return kind;
  }

  public int start() {
    return start;
  }

  int end() {
    return end;
  }

  public boolean isSymbol(char symbol) {
    return kind == TokenKind.SYMBOL && end - start == 1 && sql[start] == symbol;
  }

  /** Whether the token is this symbol, or this upper-case word in any case. */
  public boolean is(String text) {
    if (end - start != text.length() || (kind != TokenKind.WORD && kind != TokenKind.SYMBOL)) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      int c = sql[start + i];
      if ((c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c) != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public void advance() {
    int previousEnd = end;
    boolean afterName = kind == TokenKind.WORD || kind == TokenKind.QUOTED_NAME;
    boolean afterDot = isSymbol('.');
    if (!skipBlanksAndComments()) {
      finish(TokenKind.INVALID, limit);
      return;
    }
    boolean adjacent = start == previousEnd;
    int c = at(start);
    if (c < 0) {
      finish(inVersionedComment ? TokenKind.INVALID : TokenKind.END, limit);
      // The end follows even an open comment, so that every look ahead stops.
      inVersionedComment = false;
    } else if (afterDot && adjacent && isWordByte(c)) {
      finish(TokenKind.WORD, skipWord(start));
    } else if (isDigit(c) || (c == '.' && isDigit(at(start + 1)) && !(afterName && adjacent))) {
      number();
    } else if (at(start + 1) == '\'' && ((c | 0x20) == 'x' || (c | 0x20) == 'b')) {
      quotedDigits((c | 0x20) == 'x' ? 16 : 2);
    } else if (isWordByte(c)) {
      finish(TokenKind.WORD, skipWord(start));
    } else if (c == '`' || (c == '"' && options.ansiQuotes())) {
      quoted(TokenKind.QUOTED_NAME, false);
    } else if (c == '\'' || c == '"') {
      quoted(TokenKind.STRING, !options.noBackslashEscapes());
    } else {
      finish(TokenKind.SYMBOL, start + symbolLength(c));
    }
  }

  private void finish(TokenKind found, int tokenEnd) {
    kind = found;
    end = tokenEnd;
  }

  /** Sets {@code start} to the next token. Returns false at a comment that never closes. */
  private boolean skipBlanksAndComments() {
    int i = end;
    while (true) {
      int c = at(i);
      if (isBlank(c)) {
        i++;
      } else if (c == '#' || (c == '-' && at(i + 1) == '-' && at(i + 2) <= ' ')) {
        while (i < limit && sql[i] != '\n') {
          i++;
        }
      } else if (c == '/' && at(i + 1) == '*') {
        start = i;
        i = skipComment(i + 2);
        if (i < 0) {
          return false;
        }
      } else if (inVersionedComment && c == '*' && at(i + 1) == '/') {
        inVersionedComment = false;
        i += 2;
      } else {
        start = i;
        return true;
      }
    }
  }

  /** Skips a comment, or only its opening if its text counts. Returns -1 if it never closes. */
  private int skipComment(int body) {
    if (at(body) == '+' && hints < 0) {
      hints = body;
    }
    if (at(body) == '!') {
      int digits = skipDigits(body + 1, 10) - body - 1;
      int versionLength = digits == 6 && isBlank(at(body + 7)) ? 6 : digits >= 5 ? 5 : 0;
      int version = 0;
      for (int i = 1; i <= versionLength; i++) {
        version = version * 10 + sql[body + i] - '0';
      }
      if (version <= SERVER_VERSION) {
        inVersionedComment = true;
        return body + 1 + versionLength;
      }
    }
    for (int i = body; i + 1 < limit; i++) {
      if (sql[i] == '*' && sql[i + 1] == '/') {
        return i + 2;
      }
    }
    return -1;
  }

  /** A number, or a name that begins with digits. */
  private void number() {
    int radix = at(start) != '0' ? 10 : at(start + 1) == 'x' ? 16 : at(start + 1) == 'b' ? 2 : 10;
    if (radix != 10) {
      int stop = skipDigits(start + 2, radix);
      if (stop > start + 2 && !isWordByte(at(stop))) {
        finish(radix == 16 ? TokenKind.HEX : TokenKind.BITS, stop);
        return;
      }
    }
    int i = skipDigits(start, 10);
    boolean fraction = at(i) == '.';
    if (fraction) {
      i = skipDigits(i + 1, 10);
    }
    if ((at(i) | 0x20) == 'e') {
      int exponent = at(i + 1) == '+' || at(i + 1) == '-' ? i + 2 : i + 1;
      if (isDigit(at(exponent))) {
        finish(TokenKind.DOUBLE, skipDigits(exponent, 10));
        return;
      }
    }
    if (fraction) {
      finish(TokenKind.DECIMAL, i);
    } else if (isWordByte(at(i))) {
      finish(TokenKind.WORD, skipWord(i));
    } else {
      finish(TokenKind.INTEGER, i);
    }
  }

  private void quotedDigits(int radix) {
    int stop = skipDigits(start + 2, radix);
    if (at(stop) != '\'' || (radix == 16 && (stop - start) % 2 != 0)) {
      finish(TokenKind.INVALID, limit);
    } else {
      finish(radix == 16 ? TokenKind.HEX : TokenKind.BITS, stop + 1);
    }
  }

  private void quoted(TokenKind found, boolean escapes) {
    byte quote = sql[start];
    int i = start + 1;
    while (i < limit) {
      byte c = sql[i];
      if (c == quote && at(i + 1) != quote) {
        finish(found, i + 1);
        return;
      }
      i += c == quote || (c == '\\' && escapes) ? 2 : 1;
    }
    finish(TokenKind.INVALID, limit);
  }

  private int symbolLength(int first) {
    if (first == ',' || first == '(' || first == ')' || first == '=' || isBlank(at(start + 1))) {
      return 1;
    }
    for (String symbol : LONG_SYMBOLS) {
      if (first == symbol.charAt(0)
          && at(start + 1) == symbol.charAt(1)
          && (symbol.length() == 2 || at(start + 2) == symbol.charAt(2))) {
        return symbol.length();
      }
    }
    return 1;
  }

  private int skipWord(int from) {
    int i = from;
    while (isWordByte(at(i))) {
      i++;
    }
    return i;
  }

  private int skipDigits(int from, int radix) {
    int i = from;
    while (radix == 10 ? isDigit(at(i)) : Character.digit(at(i), radix) >= 0) {
      i++;
    }
    return i;
  }

  /** The byte at an offset, or -1 past the end. */
  private int at(int offset) {
    return offset < limit ? sql[offset] & 0xff : -1;
  }

  public static int skipSeparators(byte[] sql, int start, int end) {
    int i = start;
    while (i < end && (sql[i] == ';' || isBlank(sql[i]))) {
      i++;
    }
    return i;
  }

  private static boolean isBlank(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordByte(int c) {
    int lower = c | 0x20;
    return (lower >= 'a' && lower <= 'z') || isDigit(c) || c == '_' || c == '$' || c >= 0x80;
  }

  /** The text of the first comment of optimizer hints that it has passed, or nothing. */
  String hints() {
    int end = hints;
    while (hints >= 0 && end < limit && sql[end] != '*') {
      end++;
    }
    return hints < 0 ? "" : new String(sql, hints, end - hints, US_ASCII);
  }
}
