package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.text.ByteBuilder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Statements as a person saved them, less a byte-order mark, and with plain line ends and
 * delimiters.
 */
record Script(byte[] text) {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  /** White space, semicolons and comments that hold no SQL. */
  private static final Pattern NOTHING =
      Pattern.compile("(?:[\\s;]++|(?:#|--(?=\\s|$))[^\\n]*+|/\\*(?!!).*?\\*/)*+", Pattern.DOTALL);

  static Script of(byte[] saved) {
    if (isUtf16(saved)) {
      throw new CommandFailure("the statements are saved as UTF-16; save them as UTF-8");
    }
    int mark = BYTE_ORDER_MARK.length;
    boolean marked =
        saved.length >= mark && Arrays.equals(saved, 0, mark, BYTE_ORDER_MARK, 0, mark);
    ByteBuilder text = new ByteBuilder();
    for (int i = marked ? mark : 0; i < saved.length; i++) {
      if (saved[i] != '\r' || i + 1 == saved.length || saved[i + 1] != '\n') {
        text.append(saved[i]);
      }
    }
    return new Script(withSemicolons(text.toBytes()));
  }

  /**
   * The parser needs no other delimiter to find the end of a stored program. Every line keeps its
   * number.
   */
  private static byte[] withSemicolons(byte[] sql) {
    String text = new String(sql, StandardCharsets.ISO_8859_1);
    Delimiter delimiter = new Delimiter(";");
    for (Delimiter.Mark mark :
        delimiter.matters(text) ? delimiter.marksIn(text) : List.<Delimiter.Mark>of()) {
      Arrays.fill(sql, mark.start(), mark.end(), (byte) ' ');
      sql[mark.start()] = (byte) (mark.endsStatement() ? ';' : ' ');
    }
    return sql;
  }

  private static boolean isUtf16(byte[] saved) {
    int mark = saved.length < 2 ? 0 : ByteBuffer.wrap(saved).getChar();
    return mark == 0xFEFF || mark == 0xFFFE;
  }

  boolean isOnlyCommentsFrom(int position) {
    return firstWord(position) == text.length;
  }

  long lineOfStatementAt(int position) {
    return 1 + IntStream.range(0, firstWord(position)).filter(i -> text[i] == '\n').count();
  }

  private int firstWord(int position) {
    // Latin-1 keeps one character for each byte.
    Matcher nothing =
        NOTHING
            .matcher(new String(text, StandardCharsets.ISO_8859_1))
            .region(position, text.length);
    return nothing.lookingAt() ? nothing.end() : position;
  }
}
