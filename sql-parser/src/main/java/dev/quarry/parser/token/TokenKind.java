package dev.quarry.parser.token;

/** The kinds of token that the lexer tells apart. */
public enum TokenKind {
  /** A keyword or a bare name. */
  WORD,
  QUOTED_NAME,
  STRING,
  INTEGER,
  DECIMAL,
  DOUBLE,
  HEX,
  BITS,
  SYMBOL,
  /** An unclosed string or comment, or malformed hexadecimal digits. No rule accepts it. */
  INVALID,
  END
}
