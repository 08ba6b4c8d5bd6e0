package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.logging.ConsoleHandler;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options of {@code serve} that say where its log goes. SLF4J hands it to the JDK's logging.
 */
final class LogOptions {
  private static final int FILES = 10;

  /** A store's client libraries report each step. The JDK forgets a logger that nobody holds. */
  private static final Logger LIBRARIES = Logger.getLogger("org.apache");

  @Option(
      names = "--log-dir",
      paramLabel = "DIR",
      description =
          "Where the log is kept, in ten files that rotate. The default is standard error.")
  @Nullable Path directory;

  @Option(
      names = "--log-file-size",
      paramLabel = "MB",
      defaultValue = "10",
      description = "The size at which the log starts another file.")
  int megabytes;

  void apply() {
    if (megabytes < 1) {
      throw new CommandFailure("--log-file-size must be at least 1");
    }
    Handler handler;
    try {
      handler = directory == null ? new ConsoleHandler() : filesIn(directory);
      handler.setEncoding(UTF_8.name());
    } catch (IOException e) {
      throw new CommandFailure("cannot write the log", e);
    }
    handler.setFormatter(new OneLine());
    Logger root = Logger.getLogger("");
    for (Handler earlier : root.getHandlers()) {
      root.removeHandler(earlier);
      earlier.close();
    }
    root.addHandler(handler);
    LIBRARIES.setLevel(Level.SEVERE);
  }

  private Handler filesIn(Path folder) throws IOException {
    // Slow statements show users' data.
    if (Files.notExists(folder)
        && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    String pattern =
        Files.createDirectories(folder).toString().replace("%", "%%") + "/quarry-%g.log";
    return new FileHandler(pattern, (long) megabytes << 20, FILES, true);
  }

  /** A message stays on its line, so that text from a client cannot pass for another entry. */
  private static final class OneLine extends Formatter {
    private static final DateTimeFormatter TIME =
        new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    @Override
    public String format(LogRecord entry) {
      String line =
          "%s %-7s %s%n"
              .formatted(
                  TIME.format(entry.getInstant()),
                  entry.getLevel() == Level.SEVERE ? "ERROR" : entry.getLevel().getName(),
                  CONTROLS.matcher(String.valueOf(formatMessage(entry))).replaceAll(" "));
      return entry.getThrown() == null
          ? line
          : line + Throwables.getStackTraceAsString(entry.getThrown()).indent(2);
    }
  }
}
