package dev.quarry.benchmarks.harness;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a benchmark keeps generated files, logs and the servers' data. */
public final class WorkDirectory implements AutoCloseable {
  @Option(
      names = "--work-dir",
      paramLabel = "DIR",
      description =
          "Keeps generated files for the next time, and logs. The default is a temporary directory.")
  @Nullable Path kept;

  private @Nullable Path temporary;

  public Path path() throws IOException {
    if (kept != null) {
      return Files.createDirectories(kept).toAbsolutePath();
    }
    if (temporary == null) {
      temporary = Files.createTempDirectory("quarry-benchmark");
    }
    return temporary;
  }

  public static void delete(Path directory) throws IOException {
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @Override
  public void close() throws IOException {
    if (temporary != null) {
      delete(temporary);
    }
  }
}
