package dev.quarry.files.text;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import dev.quarry.files.FileColumn;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.file.FileFormat;
import dev.quarry.types.file.FileOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the delimiter and the header of a CSV or TSV file from its first rows. */
final class Heading {
  private static final int SAMPLE_BYTES = 32 << 10;
  private static final int SAMPLE_ROWS = 200;
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+( \\w+)*");

  /** The cells of a row that is not blank, up to the last that is filled. */
  private record Row(long line, List<String> cells, Set<Integer> quoted) {
    int extent() {
      return cells.size();
    }

    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }

    boolean hasValue(int column) {
      return ColumnProfile.isValue(cell(column));
    }

    boolean quotesPlainWord(int column) {
      return quoted.contains(column)
          && PLAIN_NAME.matcher(cell(column)).matches()
          && ColumnProfile.isText(cell(column));
    }

    boolean hasValues() {
      return cells.stream().anyMatch(ColumnProfile::isValue);
    }
  }

  /** The first rows as one delimiter divides them. */
  private static final class Sample implements RowSink {
    final char delimiter;
    final List<Row> rows = new ArrayList<>();
    @Nullable BadRow fault;
    private final List<String> cells = new ArrayList<>();
    private final Set<Integer> quoted = new HashSet<>();
    private long line;

    Sample(char delimiter) {
      this.delimiter = delimiter;
    }

    @Override
    public void cell(
        int column, char[] text, int start, int end, Spelling spelling, long startingLine) {
      line = startingLine;
      if (start == end || rows.size() == SAMPLE_ROWS) {
        return;
      }
      if (column >= FileColumn.MAX_COUNT) {
        throw new BadRow(
            ErrorCode.TOO_MANY_COLUMNS,
            column,
            "a table has at most " + FileColumn.MAX_COUNT + " columns");
      }
      String cell = new String(text, start, end - start);
      cells.addAll(Collections.nCopies(column - cells.size(), ""));
      cells.add(cell);
      if (spelling == Spelling.QUOTED) {
        quoted.add(column);
      }
    }

    @Override
    public void endRow() {
      if (!cells.isEmpty()) {
        rows.add(new Row(line, List.copyOf(cells), Set.copyOf(quoted)));
      }
      cells.clear();
      quoted.clear();
    }

    /** The largest extent that two rows have, so that one stray row does not decide. */
    int width() {
      Multiset<Integer> extents = HashMultiset.create(Lists.map(rows, Row::extent));
      int first = rows.isEmpty() ? 0 : rows.get(0).extent();
      int widest = extents.stream().max(Integer::compare).orElse(0);
      int shared =
          extents.elementSet().stream()
              .filter(extent -> extents.count(extent) > 1)
              .max(Integer::compare)
              .orElse(0);
      // Beneath a title, the header may be the only row that is full.
      return rows.stream()
              .filter(row -> !row.hasValues() && row.extent() == widest)
              .findFirst()
              .filter(
                  row ->
                      rows.subList(0, rows.indexOf(row)).stream()
                          .allMatch(above -> 2 * above.filled() <= widest))
              .isPresent()
          ? widest
          : Math.max(first, shared);
    }

    /** Where the table starts: at the first row that is full. */
    int start() {
      int width = width();
      return Math.max(0, Iterables.indexOf(rows, row -> row.extent() >= width));
    }

    /** A right delimiter divides a row of names, and the rows beneath it into no more cells. */
    double score() {
      int width = width();
      if (width < 2) {
        return 0;
      }
      List<Row> table = rows.subList(start(), rows.size());
      return table.stream()
              .mapToDouble(row -> row.extent() > width ? -1 : row.extent() > 1 ? 1 : 0.25)
              .sum()
          * (table.get(0).hasValues() ? 0.5 : 1);
    }
  }

  private final TextFile file;
  private final FileOptions options;
  private final int skipped;

  Heading(TextFile file) {
    this.file = file;
    options = file.request().options();
    skipped = requireNonNullElse(options.skip(), 0);
  }

  TextLayout layout() throws IOException {
    Sample sample = bestSample();
    List<Row> rows = sample.rows;
    if (rows.isEmpty()) {
      throw sample.fault != null ? error(sample.fault) : file.request().unreadable("it is empty");
    }
    boolean headless = Objects.equals(options.header(), 0);
    int start = options.skip() != null || headless ? 0 : sample.start();
    Row first = rows.get(start);
    if (first.cells.toString().indexOf(0) >= 0) {
      throw error(Block.notUtf8().at(first.line));
    }
    checkTitle(rows.subList(0, start), first, rows.subList(start + 1, rows.size()));
    if (options.header() == null) {
      checkHeader(first, rows.subList(start + 1, rows.size()));
    }
    List<String> names =
        headless
            ? Collections.nCopies(rows.stream().mapToInt(Row::extent).max().orElseThrow(), "")
            : first.cells;
    long lines = 0;
    int headerRows = requireNonNullElse(options.header(), 1);
    if (headerRows > 0) {
      Row last = rows.get(Math.min(start + headerRows, rows.size()) - 1);
      lines = last.line - 1 + ("|" + String.join("|", last.cells) + "|").lines().count();
    }
    Set<Integer> marked =
        headless ? Set.of() : markedAsText(first, rows.subList(start + 1, rows.size()));
    boolean quotesAll =
        Lists.anyMatch(
            rows,
            row ->
                row.quoted.stream()
                    .anyMatch(
                        i -> !(row.equals(first) && marked.contains(i)) && row.quotesPlainWord(i)));
    return new TextLayout(
        file,
        new DelimitedSyntax(sample.delimiter, names.size(), quotesAll, options),
        skipped + lines,
        FileColumn.distinctNames(names),
        quotesAll ? Set.of() : marked,
        sample.delimiter == ';' ? null : '.');
  }

  /** See {@link QuotedNames}. */
  private static Set<Integer> markedAsText(Row header, List<Row> below) {
    List<Row> first =
        below.stream().filter(row -> row.line <= header.line + QuotedNames.ROWS).toList();
    return header.quoted.stream()
        .filter(
            i ->
                first.stream()
                    .allMatch(
                        row ->
                            row.cell(i).isEmpty()
                                || (row.quoted.contains(i)
                                    && QuotedNames.leavesDoubt(row.cell(i)))))
        .collect(Collectors.toSet());
  }

  private Sample bestSample() throws IOException {
    String candidates =
        options.delimiter() != null
            ? options.delimiter().toString()
            : options.format() == FileFormat.TSV ? "\t,;|" : ",;\t|";
    Sample best = sample(candidates.charAt(0));
    for (char delimiter : candidates.substring(1).toCharArray()) {
      Sample other = sample(delimiter);
      // Another delimiter must show in the header, and not only in the values of a single column.
      boolean single =
          best.width() == 1
              && best.fault == null
              && other.start() == 1
              && other.rows.get(1).line == other.rows.get(0).line + 1
              && !other.rows.get(0).cell(0).contains(" ")
              && !other.rows.get(0).cell(0).startsWith("sep=");
      best = !single && other.score() > best.score() ? other : best;
    }
    return best;
  }

  private Sample sample(char delimiter) throws IOException {
    Sample sample = new Sample(delimiter);
    Syntax syntax = new DelimitedSyntax(delimiter, DelimitedSyntax.ANY_WIDTH, false, options);
    try (BlockReader reader = new BlockReader(file, skipped, syntax)) {
      Block block = new Block();
      reader.next(block, SAMPLE_BYTES);
      syntax.parse(block, Map.of(), sample);
    } catch (BadRow fault) {
      sample.fault = fault;
    }
    return sample;
  }

  /** What is left out above the table must be plainly no part of it. */
  private void checkTitle(List<Row> title, Row header, List<Row> below) {
    if (title.isEmpty()) {
      return;
    }
    Row last = title.get(title.size() - 1);
    boolean apart = header.line > last.line + 1 || last.cell(0).startsWith("sep=");
    // Only numbers or dates beneath it tell a header of two names from text that has a delimiter.
    int longestTitle =
        Lists.anyMatch(below, Row::hasValues)
            ? Math.max(1, header.extent() / 2)
            : (header.extent() - 1) / 2;
    if (header.hasValues()
        ? options.header() == null
        : !apart && title.stream().anyMatch(row -> row.filled() > longestTitle)) {
      throw error(
          new BadRow(
                  ErrorCode.WRONG_ARGUMENTS,
                  -1,
                  "the row has more cells than those above it, so it is unclear which is the header. Give the lines above the header with SKIP, or name the DELIMITER")
              .at(header.line));
    }
  }

  private void checkHeader(Row header, List<Row> below) {
    if (below.isEmpty()) {
      return;
    }
    Row next = below.get(0);
    if (header.hasValues()
        && IntStream.range(0, header.extent())
            .allMatch(
                i ->
                    header.hasValue(i) == next.hasValue(i)
                        || next.cell(i).isEmpty()
                        || header.cell(i).isEmpty())) {
      throw error(
          new BadRow(
                  ErrorCode.WRONG_ARGUMENTS,
                  -1,
                  "the first row looks like data. Say HEADER 0 if it is, or HEADER 1 if it names the columns")
              .at(header.line));
    }
    List<Row> rest = below.subList(1, below.size());
    if (rest.size() > 1
        && next.extent() > 1
        && !next.hasValues()
        && IntStream.range(0, next.extent())
            .anyMatch(
                i -> !isNull(next.cell(i)) && rest.stream().allMatch(row -> row.hasValue(i)))) {
      throw error(
          new BadRow(
                  ErrorCode.WRONG_ARGUMENTS,
                  -1,
                  "the row looks like a second header, or like units. HEADER 2 leaves it out, SKIP "
                      + (skipped + next.line - 1)
                      + " takes the names from it, and HEADER 1 reads it as data")
              .at(next.line));
    }
  }

  private boolean isNull(String cell) {
    return Cells.isNoValue(cell.toCharArray(), 0, cell.length()) || options.nulls().contains(cell);
  }

  private SqlException error(BadRow fault) {
    return file.error(fault.at(fault.line + skipped), 0, List.of());
  }
}
