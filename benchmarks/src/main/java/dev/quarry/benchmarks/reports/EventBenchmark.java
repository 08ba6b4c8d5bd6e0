package dev.quarry.benchmarks.reports;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import picocli.CommandLine.Command;

/** Reports over one wide table of page views: strings, many groups, distinct counts and windows. */
@Command(
    name = "events",
    description =
        "Reports over 10 million events with skewed strings, beside DuckDB. Fails if an answer differs.")
public final class EventBenchmark extends ReportBenchmark {
  private long rows() {
    return Math.round(10_000_000 * scale);
  }

  @Override
  protected TableFiles generate(Path workDirectory) throws IOException {
    TableFiles files =
        new TableFiles(
            workDirectory.resolve("events-" + scale),
            List.of("events"),
            List.of(Events.DEFINITION));
    files.generate("events", out -> new Events(rows()).write(out));
    return files;
  }

  @Override
  protected List<ReportQuery> queries() throws IOException {
    return ReportQuery.load("events.sql");
  }

  @Override
  protected List<String> changesBefore(int run) {
    Random random = new Random(run);
    return List.of(
        "UPDATE events SET duration_ms = duration_ms + 1, kind = 'click' WHERE id IN "
            + someKeys(random, 800, (double) rows()),
        "DELETE FROM events WHERE id IN " + someKeys(random, 400, (double) rows()));
  }
}
