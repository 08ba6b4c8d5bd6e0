package dev.quarry.parser.token;

import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A statement's tokens with the numbers and strings cut out, so that texts that differ only in
 * those can share a plan. It is reused from one statement to the next and allocates nothing once
 * its buffers have grown.
 *
 * <p>Blanks and comments are part of the shape, because labels are taken from the source text.
 */
public final class StatementShape {
  /** Stands before a literal's kind. It is never valid in UTF-8, and is doubled if it occurs. */
  private static final byte CUT = (byte) 0xff;

  private final Lexer lexer = new Lexer();
  private final ByteBuilder shape = new ByteBuilder();
  private final int maxLiterals;
  private final LiteralKind[] kinds;
  private final int[] starts;
  private final int[] ends;
  private byte[] sql = {};
  private boolean escapes;
  private int count;

  /** Statements with more literals than this get no shape. */
  public StatementShape(int maxLiterals) {
    this.maxLiterals = maxLiterals;
    kinds = new LiteralKind[maxLiterals];
    starts = new int[maxLiterals];
    ends = new int[maxLiterals];
  }

  /**
   * Reads a statement. Returns false if it has too many literals, cannot be lexed, or is followed
   * by another one.
   */
  public boolean read(byte[] text, int start, int end, ParserOptions options) {
    sql = text;
    escapes = !options.noBackslashEscapes();
    count = 0;
    shape.clear();
    int copied = start;

    for (lexer.open(text, start, end, options); lexer.kind() != TokenKind.END; lexer.advance()) {
      if (lexer.kind() == TokenKind.INVALID
          || (lexer.isSymbol(';') && Lexer.skipSeparators(text, lexer.end(), end) < end)) {
        return false;
      }

      LiteralKind kind = kindOf(lexer.kind());
      if (kind != null) {
        if (count == maxLiterals) {
          return false;
        }
        copy(copied, lexer.start());
        shape.append(CUT).append(kind.name().charAt(1)); // the second letters all differ
        kinds[count] = kind;
        starts[count] = lexer.start();
        ends[count++] = lexer.end();
        copied = lexer.end();
      }
    }
    copy(copied, end);
    return true;
  }

  private void copy(int from, int to) {
    int plain = from;
    for (int i = from; i < to; i++) {
      if (sql[i] == CUT) {
        shape.append(sql, plain, i + 1);
        plain = i;
      }
    }
    shape.append(sql, plain, to);
  }

  private static @Nullable LiteralKind kindOf(TokenKind token) {
    return switch (token) {
      case INTEGER -> LiteralKind.INTEGER;
      case DECIMAL -> LiteralKind.DECIMAL;
      case DOUBLE -> LiteralKind.DOUBLE;
      case STRING -> LiteralKind.STRING;
      default -> null;
    };
  }

  /** The shape, valid until the next {@link #read}. It includes the kind of each literal. */
  public Slice shape() {
    return shape.slice();
  }

  public int literalCount() {
    return count;
  }

  public LiteralKind kind(int literal) {
    return kinds[literal];
  }

  /** Where a literal's token starts, which is its {@link Expr.Literal#position}. */
  public int start(int literal) {
    return starts[literal];
  }

  public int end(int literal) {
    return ends[literal];
  }

  /** The number of the literal that starts at a position, or a negative number. */
  public int literalAt(int position) {
    return Arrays.binarySearch(starts, 0, count, position);
  }

  /** Appends a number's digits, or a string with its escapes undone. */
  public void appendValue(int literal, ByteBuilder out) {
    if (kinds[literal] == LiteralKind.STRING) {
      Quoting.unquote(sql, starts[literal], ends[literal], escapes, out);
    } else {
      out.append(sql, starts[literal], ends[literal]);
    }
  }
}
