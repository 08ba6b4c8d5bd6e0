package dev.quarry.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.file.FileOptions;
import dev.quarry.types.text.Ascii;
import java.io.CharArrayReader;
import java.nio.CharBuffer;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * CSV and TSV, parsed by FastCSV.
 *
 * @param width the cells of a row, or {@link #ANY_WIDTH}
 * @param quotesAll whether its writer quotes plain words, so that quotes say nothing of a cell
 */
record DelimitedSyntax(char delimiter, int width, boolean quotesAll, FileOptions options)
    implements Syntax {
  /**
   * For a first look at the file: every cell comes, as it is written, and nothing is taken for a
   * footer.
   */
  static final int ANY_WIDTH = Integer.MAX_VALUE;

  /** No character, and as a byte no part of UTF-8. */
  private static final char NO_QUOTE = '\uFFFF';

  private static final Pattern TOTALS =
      Pattern.compile("(?i)[\\s\",;|]*(grand )?(totals?|sum):?[\" ]*[,;|\t].*");

  private char quote() {
    return options.quote().isEmpty() ? NO_QUOTE : options.quote().charAt(0);
  }

  /** Goes from quote to quote. As in the parser, one opens a cell only at the cell's start. */
  @Override
  public int boundary(Block block, int target, int end) {
    byte[] text = block.bytes;
    byte quote = (byte) quote();
    block.padded = false;
    block.openQuote = -1;
    for (int at = find(text, quote, 0, target); at < end; at = find(text, quote, at + 1, target)) {
      if (text[at] == quote && opensCell(block, at)) {
        block.openQuote = at;
        do {
          at = find(text, quote, at + 1, end) + 1;
        } while (at < end && text[at] == quote);
        if (at > end) {
          break;
        }
        block.openQuote = -1;
        block.padded |= at < end && isPadding(text[at]);
        at--;
      } else if (text[at] == '\n' || (text[at] == '\r' && at + 1 < end && text[at + 1] != '\n')) {
        return at + 1;
      }
    }
    return -1;
  }

  /** The first position from {@code start} on that has the byte or is not below {@code end}. */
  private static int find(byte[] text, byte wanted, int start, int end) {
    long pattern = (wanted & 0xFF) * Ascii.EACH_BYTE;
    int at = start;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = Ascii.word(text, at) ^ pattern;
      long zeros = (word - Ascii.EACH_BYTE) & ~word & Ascii.HIGH_BITS;
      if (zeros != 0) {
        return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
      }
    }
    while (at < end && text[at] != wanted) {
      at++;
    }
    return at;
  }

  private boolean opensCell(Block block, int quote) {
    int before = quote - 1;
    while (before >= 0 && isPadding(block.bytes[before])) {
      before--;
    }
    boolean opens =
        before < 0 || block.bytes[before] == delimiter || Block.endsLine(block.bytes[before]);
    block.padded |= opens && before < quote - 1;
    return opens;
  }

  private boolean isPadding(byte unit) {
    return unit >= 0 && unit <= ' ' && unit != delimiter && !Block.endsLine(unit);
  }

  @Override
  public void parse(Block block, Map<String, Integer> columns, RowSink sink) {
    if (block.last && width != ANY_WIDTH) {
      dropFooter(block);
    }
    boolean unclosed = block.openQuote >= 0 && block.openQuote < block.length;
    CharBuffer text = block.decode();
    Handler handler = new Handler(sink, unclosed ? block.lineAt(block.openQuote) : Long.MAX_VALUE);
    try {
      // The handler builds no records, so looking for the first reads all.
      boolean unused =
          CsvReader.builder()
              .fieldSeparator(delimiter)
              .quoteCharacter(quote())
              .trimWhitespacesAroundQuotes(block.padded)
              .maxBufferSize(2 * BlockReader.MAX_RECORD_BYTES)
              .build(handler, new CharArrayReader(text.array(), 0, text.limit()))
              .iterator()
              .hasNext();
    } catch (CsvParseException e) {
      throw (e.getCause() instanceof BadRow fault
              ? fault
              : handler.badQuotes("text follows the closing quote"))
          .at(handler.line);
    }
    if (unclosed) {
      throw handler.badQuotes("the quote never closes").at(handler.line);
    }
  }

  private void dropFooter(Block block) {
    Integer lines = options.footer();
    for (int i = 0; i < requireNonNullElse(lines, 1); i++) {
      int end = block.length;
      while (end > 0
          && (Ascii.isSpace(block.bytes[end - 1]) || block.bytes[end - 1] == delimiter)) {
        end--;
      }
      int start = end;
      while (start > 0 && !Block.endsLine(block.bytes[start - 1])) {
        start--;
      }
      if (lines != null) {
        block.length = start;
      } else if (TOTALS.matcher(new String(block.bytes, start, end - start, UTF_8)).matches()) {
        throw new BadRow(
                ErrorCode.WRONG_ARGUMENTS,
                -1,
                "the last row looks like totals. FOOTER 1 leaves it out, and FOOTER 0 reads it as data")
            .at(block.lineAt(start));
      }
    }
  }

  private final class Handler extends CsvCallbackHandler<Void> {
    private final RowSink sink;
    private final long lineOfOpenQuote;
    private long line;
    private int column;
    private boolean blank;

    Handler(RowSink sink, long lineOfOpenQuote) {
      this.sink = sink;
      this.lineOfOpenQuote = lineOfOpenQuote;
    }

    @Override
    protected void beginRecord(long startingLine) {
      line = startingLine;
      column = 0;
      blank = true;
    }

    @Override
    protected void addField(char[] text, int offset, int length, boolean quoted) {
      if (!blank && column < width && !sink.wants(column, length)) {
        column++;
        return;
      }
      int start = offset;
      int end = offset + length;
      if (!quoted) {
        start = Cells.trimmedStart(text, start, end);
        end = Cells.trimmedEnd(text, start, end);
      }
      if (start < end || (quoted && !quotesAll && column < width)) {
        blank = false;
        if (column >= width) {
          throw new BadRow(
              ErrorCode.TOO_MANY_FIELDS,
              column,
              "the table has "
                  + width
                  + " columns, but the row goes on with "
                  + BadRow.shown(text, start, end));
        }
        boolean isNull =
            (!quoted || quotesAll)
                && end - start == 2
                && text[start] == '\\'
                && text[start + 1] == 'N';
        if (!isNull) {
          sink.cell(
              column,
              text,
              Formulas.isGuarded(text, start, end) ? start + 1 : start,
              end,
              quoted && !quotesAll ? RowSink.Spelling.QUOTED : RowSink.Spelling.BARE,
              line);
        }
      }
      column++;
    }

    @Override
    protected @Nullable Void buildRecord() {
      if (!blank) {
        if (column < width && width != ANY_WIDTH) {
          throw line >= lineOfOpenQuote
              ? badQuotes("the quote never closes")
              : new BadRow(
                  ErrorCode.TOO_FEW_FIELDS,
                  column,
                  "the row ends after "
                      + column
                      + " of "
                      + width
                      + " columns. If lines below the table are no part of it, give their number with FOOTER");
        }
        sink.endRow();
      }
      return null;
    }

    BadRow badQuotes(String reason) {
      return new BadRow(
          ErrorCode.WRONG_FIELD_TERMINATORS,
          -1,
          reason + ". If quotes are ordinary characters in this file, say QUOTE ''");
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return column;
    }

    @Override
    protected void setComment(char[] text, int offset, int length) {}

    @Override
    protected void setEmpty() {}
  }
}
