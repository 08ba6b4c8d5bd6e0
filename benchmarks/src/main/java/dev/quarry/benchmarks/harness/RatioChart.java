package dev.quarry.benchmarks.harness;

import com.google.common.xml.XmlEscapers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** Draws Quarry's figures as multiples of a peer's, in SVG: a bar each, and a line at the peer. */
public final class RatioChart {
  private static final int LEFT = 150;
  private static final int TOP = 56;
  private static final int LONGEST_BAR = 440;
  private static final int ROW_HEIGHT = 26;

  private RatioChart() {}

  public static void draw(Path file, String title, String peer, Map<String, Double> ratios)
      throws IOException {
    double unit = LONGEST_BAR / ratios.values().stream().reduce(1.0, Math::max);
    StringBuilder bars = new StringBuilder();
    int y = TOP;
    for (Map.Entry<String, Double> each : ratios.entrySet()) {
      bars.append(bar(y, each.getKey(), each.getValue(), unit));
      y += ROW_HEIGHT;
    }
    Files.writeString(
        file,
        String.format(
            Locale.ROOT,
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="620" height="%1$d" font-family="sans-serif" font-size="13">
              <rect width="100%%" height="100%%" fill="#fff"/>
              <text x="12" y="22" font-weight="bold">%2$s</text>
            %3$s  <path d="M%4$.0f 50V%1$d" stroke="#000" stroke-dasharray="4"/>
              <text x="%4$.0f" y="44" text-anchor="middle">%5$s</text>
            </svg>
            """,
            y,
            escape(title),
            bars,
            LEFT + unit,
            escape(peer)));
  }

  private static String bar(int y, String label, double ratio, double unit) {
    return String.format(
        Locale.ROOT,
        """
          <g transform="translate(%d %d)">
            <text x="-8" y="14" text-anchor="end">%s</text>
            <rect width="%.0f" height="18" fill="#2b6cb0"/>
            <text x="6" y="14" fill="#fff">%.2f</text>
          </g>
        """,
        LEFT,
        y,
        escape(label),
        ratio * unit,
        ratio);
  }

  private static String escape(String text) {
    return XmlEscapers.xmlContentEscaper().escape(text);
  }
}
