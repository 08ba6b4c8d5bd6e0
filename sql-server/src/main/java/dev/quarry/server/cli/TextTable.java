package dev.quarry.server.cli;

import dev.quarry.engine.Result;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.ValueText;
import dev.quarry.types.vector.Chunk;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A result as the mysql client draws it. */
record TextTable(List<ResultColumn> columns, List<List<String>> rows) {
  /** Reads all rows, since the longest value decides a column's width. */
  static TextTable of(Result result) {
    List<ResultColumn> columns = result.columns();
    List<List<String>> rows = new ArrayList<>();
    for (Chunk chunk = result.next(); chunk != null; chunk = result.next()) {
      for (int row = 0; row < chunk.size(); row++) {
        List<String> cells = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
          cells.add(ValueText.toString(chunk.column(i), row, columns.get(i).type()));
        }
        rows.add(cells);
      }
    }
    return new TextTable(columns, rows);
  }

  /** Prints nothing if there are no rows. */
  void print(PrintWriter out) {
    if (rows.isEmpty()) {
      return;
    }
    int[] widths = IntStream.range(0, columns.size()).map(this::widthOf).toArray();
    String rule =
        Arrays.stream(widths)
            .mapToObj(width -> "-".repeat(width + 2))
            .collect(Collectors.joining("+", "+", "+"));
    out.println(rule);
    out.println(line(columns.stream().map(ResultColumn::label).toList(), widths, false));
    out.println(rule);
    rows.forEach(row -> out.println(line(row, widths, true)));
    out.println(rule);
    out.flush();
  }

  void printVertically(PrintWriter out) {
    int width = columns.stream().mapToInt(column -> length(column.label())).max().orElse(0);
    String stars = "*".repeat(27);
    for (int row = 0; row < rows.size(); row++) {
      out.println(stars + " " + (row + 1) + ". row " + stars);
      for (int i = 0; i < columns.size(); i++) {
        String label = columns.get(i).label();
        out.println(" ".repeat(width - length(label)) + label + ": " + rows.get(row).get(i));
      }
    }
  }

  private int widthOf(int index) {
    ResultColumn column = columns.get(index);
    int width = Math.max(length(column.label()), column.nullable() ? "NULL".length() : 0);
    for (List<String> row : rows) {
      width = Math.max(width, length(row.get(index)));
    }
    return width;
  }

  private String line(List<String> cells, int[] widths, boolean numbersToTheRight) {
    StringJoiner line = new StringJoiner(" | ", "| ", " |");
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(widths[i] - length(cells.get(i)));
      boolean right = numbersToTheRight && columns.get(i).type().kind().isNumeric();
      line.add(right ? padding + cells.get(i) : cells.get(i) + padding);
    }
    return line.toString();
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
