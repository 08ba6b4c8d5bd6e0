package dev.quarry.parser.token;

import java.util.function.LongConsumer;

/**
 * Estimates, as a statement is read, the memory that its tree, its plan and its operators will
 * take. One that is too large can so be refused before it has taken any of that.
 */
public final class Footprint {
  /** For a plain value, such as those that fill a dump's INSERT or an IN list. */
  private static final int VALUE_BYTES = 160;

  /** For a name, a keyword or an operator, which may become a part of a plan. */
  private static final int WORD_BYTES = 768;

  /** Besides its tokens, for each item of a select list. */
  private static final int COLUMN_BYTES = 1024;

  private static final int COPIES_OF_TEXT = 5;
  private static final int REPORT_STEP = 64 << 10;

  private final LongConsumer listener;
  private long bytes;
  private long reported;

  public Footprint(LongConsumer listener) {
    this.listener = listener;
  }

  void addToken(Lexer token) {
    int fixed =
        switch (token.kind()) {
          case SYMBOL ->
              token.isSymbol(',') || token.isSymbol(')')
                  ? 0
                  : token.isSymbol('(') || token.isSymbol('-') || token.isSymbol('?')
                      ? VALUE_BYTES
                      : WORD_BYTES;
          case WORD ->
              token.is("NULL") || token.is("DEFAULT") || token.is("_BINARY")
                  ? VALUE_BYTES
                  : WORD_BYTES;
          case QUOTED_NAME -> WORD_BYTES;
          default -> VALUE_BYTES;
        };
    add(fixed + (long) COPIES_OF_TEXT * (token.end() - token.start()));
  }

  public void addColumn() {
    add(COLUMN_BYTES);
  }

  private void add(long more) {
    bytes += more;
    if (bytes - reported >= REPORT_STEP) {
      reported = bytes;
      listener.accept(bytes);
    }
  }
}
