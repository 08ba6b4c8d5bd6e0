package dev.quarry.benchmarks.embedded;

import dev.quarry.benchmarks.harness.WorkDirectory;
import dev.quarry.benchmarks.tpch.TpchData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the parts that are asked for, each of which prints its own table. */
@Command(
    name = "embedded",
    description =
        "The JDBC driver beside H2 and SQLite, start-up times, and 1,000 databases opened and closed.")
public final class EmbeddedBenchmark implements Callable<Void> {
  enum Part {
    START,
    CHURN,
    TRANSACTIONS,
    TPCH
  }

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(
      names = "--parts",
      split = ",",
      paramLabel = "PART",
      description = "Only these of ${COMPLETION-CANDIDATES}.")
  List<Part> parts = List.of(Part.values());

  @Option(
      names = "--libraries",
      split = ",",
      paramLabel = "NAME",
      description = "Only these of ${COMPLETION-CANDIDATES}.")
  List<Library> libraries = List.of(Library.values());

  @Option(names = "--seconds", description = "The length of a run of updates or reads.")
  double seconds = 1.5;

  @Option(
      names = "--query-limit",
      description = "The seconds after which a TPC-H query is stopped, and counted as done.")
  int queryLimit = 5;

  @Override
  public @Nullable Void call() throws Exception {
    try (WorkDirectory directory = work) {
      for (Part part : parts) {
        Path files = Files.createTempDirectory(directory.path(), "embedded");
        switch (part) {
          case START -> StartUp.measure(files);
          case CHURN -> StartUp.churn(files);
          case TRANSACTIONS -> new ShortStatements(seconds).measure(libraries, files);
          case TPCH ->
              new Reports(TpchData.generate(directory.path(), 0.1), queryLimit)
                  .measure(libraries, files);
        }
        WorkDirectory.delete(files);
      }
    }
    return null;
  }
}
