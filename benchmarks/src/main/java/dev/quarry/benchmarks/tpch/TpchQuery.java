package dev.quarry.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;

/**
 * One of the 22 queries, in words that both systems take.
 *
 * @param setUp statements to run once beforehand, such as the view of query 15
 */
public record TpchQuery(int number, List<String> setUp, String sql) {
  public static final int COUNT = 22;

  public static TpchQuery load(int number) throws IOException {
    String text =
        Resources.toString(
                Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8)
            .replaceAll("(?m)^--.*", "")
            .replaceAll("decimal '([0-9.]+)'", "$1")
            .replaceAll("date\\(('[0-9-]+')\\)", "DATE $1");
    List<String> statements = statementsOf(text);
    int last = statements.size() - 1;
    return new TpchQuery(number, statements.subList(0, last), statements.get(last));
  }

  static List<String> statementsOf(String script) {
    return Splitter.on(';').trimResults().omitEmptyStrings().splitToList(script);
  }
}
