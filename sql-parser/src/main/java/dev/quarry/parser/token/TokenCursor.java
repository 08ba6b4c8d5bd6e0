package dev.quarry.parser.token;

/** The tokens of SQL text, for a client that must tell code from strings and comments. */
public final class TokenCursor {
  private final Lexer lexer = new Lexer();

  /** Starts on the first token. */
  public TokenCursor(byte[] sql, ParserOptions options) {
    lexer.open(sql, 0, sql.length, options);
  }

  public void advance() {
    lexer.advance();
  }

  public boolean atEnd() {
    return lexer.kind() == TokenKind.END || isMalformed();
  }

  /** Whether the rest of the text is no token, as when a string or a comment never closes. */
  public boolean isMalformed() {
    return lexer.kind() == TokenKind.INVALID;
  }

  /** Whether the token is this symbol, or this upper-case word in any case. */
  public boolean is(String text) {
    return lexer.is(text);
  }

  public int start() {
    return lexer.start();
  }

  public int end() {
    return lexer.end();
  }
}
