package dev.quarry.files.text;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.quarry.files.FileColumn;
import dev.quarry.files.PortableText;
import dev.quarry.files.RowWriter;
import dev.quarry.types.Lists;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV or TSV with a header, through FastCSV. NULL is an empty cell, and the empty string a
 * quoted one.
 */
public final class DelimitedWriter implements RowWriter {
  /** A spreadsheet may be set to divide cells at any of these. */
  private static final CharMatcher DELIMITERS = CharMatcher.anyOf(",;\t|");

  private final List<ResultColumn> columns;
  private final CsvWriter writer;
  private final ByteBuilder text = new ByteBuilder();
  private boolean rowIsAllNull;

  /** The first rows, which decide {@linkplain QuotedNames which names are quoted}. */
  private final List<@Nullable String[]> heldBack = new ArrayList<>();

  private boolean headerIsWritten;

  /** The columns of text whose cells could so far all be taken for values of another type. */
  private final BitSet mistakable = new BitSet();

  public DelimitedWriter(List<ResultColumn> columns, char delimiter, OutputStream out) {
    this.columns = columns;
    writer =
        CsvWriter.builder()
            .fieldSeparator(delimiter)
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(new Quoting())
            .build(out);

    for (int i = 0; i < columns.size(); i++) {
      mistakable.set(i, columns.get(i).type().kind().hasCollation());
    }
  }

  /** Quotes what would not be read back as it is, beyond what the format demands. */
  private final class Quoting implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int column) {
      return true;
    }

    @Override
    public boolean quoteValue(int line, int column, String cell) {
      if (!headerIsWritten) {
        if (needsQuotedName(column)) {
          return true;
        }
      } else if (mistakable.get(column) && !rowIsAllNull) {
        if (!ColumnProfile.isText(unguarded(cell))) {
          return true;
        }
        mistakable.clear(column);
      }
      return Cells.isSpace(cell.charAt(0))
          || Cells.isSpace(cell.charAt(cell.length() - 1))
          || (cell.equals(Cells.NULL) && !rowIsAllNull)
          || DELIMITERS.matchesAnyOf(cell);
    }
  }

  private boolean needsQuotedName(int column) {
    List<String> cells =
        heldBack.stream()
            .map(row -> row[column])
            .filter(cell -> cell != null && !cell.isEmpty())
            .toList();
    boolean moreMayCome = heldBack.size() == QuotedNames.ROWS;
    return mistakable.get(column)
        && (moreMayCome || !cells.isEmpty())
        && cells.stream().allMatch(cell -> QuotedNames.leavesDoubt(unguarded(cell)));
  }

  private static String unguarded(String cell) {
    return Formulas.isGuarded(cell.toCharArray(), 0, cell.length()) ? cell.substring(1) : cell;
  }

  private static String guarded(String cell) {
    return Formulas.needsGuard(cell) ? Formulas.GUARD + cell : cell;
  }

  @Override
  public void write(Chunk rows) throws IOException {
    for (int row = 0; row < rows.size(); row++) {
      @Nullable String[] cells = new String[columns.size()];
      for (int i = 0; i < cells.length; i++) {
        cells[i] = cell(rows.column(i), row, columns.get(i).type());
      }
      if (headerIsWritten) {
        writeRecord(cells);
      } else {
        heldBack.add(cells);
        if (heldBack.size() == QuotedNames.ROWS) {
          writeStart();
        }
      }
    }
  }

  private void writeStart() throws IOException {
    List<String> labels = Lists.map(columns, ResultColumn::label);
    // Without a name at its end, the header would seem shorter than the rows.
    List<String> standIns = FileColumn.distinctNames(labels);
    String[] names = new String[labels.size()];
    Arrays.setAll(names, i -> labels.get(i).isBlank() ? standIns.get(i) : guarded(labels.get(i)));
    writeRecord(names);
    headerIsWritten = true;
    for (@Nullable String[] cells : heldBack) {
      writeRecord(cells);
    }
    heldBack.clear();
  }

  private void writeRecord(@Nullable String[] cells) throws IOException {
    rowIsAllNull = true;
    for (String cell : cells) {
      rowIsAllNull &= cell == null;
    }
    if (rowIsAllNull) {
      // A blank row would be skipped.
      cells[0] = Cells.NULL;
    }
    try {
      writer.writeRecord(cells);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private @Nullable String cell(Vector values, int row, SqlType type) {
    if (values.isNull(row)) {
      return null;
    }
    PortableText.append(values, row, type, text.clear());
    return type.kind().isNumeric() ? text.toString() : guarded(text.toString());
  }

  @Override
  public void finish() throws IOException {
    if (!headerIsWritten) {
      writeStart();
    }
    writer.flush();
  }

  @Override
  public void flush() throws IOException {
    writer.flush();
  }
}
