package dev.quarry.parser.ast;

/** How a literal was written. */
public enum LiteralKind {
  INTEGER,
  DECIMAL,
  DOUBLE,
  STRING,
  /** {@code x'1f'}, {@code 0x1f}, {@code b'101'} or {@code 0b101}. */
  BITS,
  DATE,
  TIME,
  TIMESTAMP,
  NULL,
  TRUE,
  FALSE
}
