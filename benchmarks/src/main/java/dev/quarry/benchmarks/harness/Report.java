package dev.quarry.benchmarks.harness;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** A table of figures, printed as Markdown. */
public final class Report {
  private final List<List<String>> rows = new ArrayList<>();
  private final Map<String, double[]> figuresByLabel = new LinkedHashMap<>();

  public Report(String... headings) {
    rows.add(List.of(headings));
  }

  /** Adds a row. A figure that is NaN leaves its cell empty. */
  public void add(String label, double... figures) {
    List<String> cells = new ArrayList<>(List.of(label));
    for (double figure : figures) {
      String format = figure >= 1000 ? "%,.0f" : figure >= 10 ? "%.1f" : "%.2f";
      cells.add(Double.isNaN(figure) ? "" : String.format(Locale.ROOT, format, figure));
    }
    rows.add(cells);
    figuresByLabel.put(label, figures);
  }

  /** The figures under a heading, by their rows' labels. */
  public Map<String, Double> column(String heading) {
    int column = rows.get(0).indexOf(heading) - 1;
    return Maps.transformValues(figuresByLabel, figures -> figures[column]);
  }

  public void print() {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(
                column ->
                    rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow())
            .toArray();
    System.out.println();
    for (int i = 0; i < rows.size(); i++) {
      StringJoiner line = new StringJoiner(" | ", "| ", " |");
      StringJoiner rule = new StringJoiner("|", "|", "|");
      for (int column = 0; column < widths.length; column++) {
        line.add(
            String.format(
                "%" + (column == 0 ? "-" : "") + widths[column] + "s", rows.get(i).get(column)));
        rule.add("-".repeat(widths[column] + 1) + (column == 0 ? "-" : ":"));
      }
      System.out.println(i == 0 ? line + System.lineSeparator() + rule : line);
    }
  }

  /** The geometric mean of each column of figures. */
  public static double[] geometricMeans(List<double[]> figures) {
    return IntStream.range(0, figures.get(0).length)
        .mapToDouble(
            column ->
                Math.exp(
                    figures.stream()
                        .mapToDouble(row -> Math.log(row[column]))
                        .average()
                        .orElseThrow()))
        .toArray();
  }
}
