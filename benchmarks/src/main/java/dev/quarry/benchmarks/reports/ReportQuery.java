package dev.quarry.benchmarks.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;

/**
 * A query in words that both systems take.
 *
 * @param setUp statements to run once beforehand, such as a view
 */
public record ReportQuery(String name, List<String> setUp, String sql) {
  /** Each query of a file stands under a comment that names it. */
  static List<ReportQuery> load(String resource) throws IOException {
    return statementsOf(
            Resources.toString(Resources.getResource(ReportQuery.class, resource), UTF_8))
        .stream()
        .map(
            text ->
                new ReportQuery(
                    text.substring("-- ".length(), text.indexOf('\n')).strip(), List.of(), text))
        .toList();
  }

  public static List<String> statementsOf(String script) {
    return Splitter.on(';').trimResults().omitEmptyStrings().splitToList(script);
  }
}
