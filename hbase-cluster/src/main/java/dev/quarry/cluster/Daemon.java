package dev.quarry.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A program's process, with its id in NAME.pid and its output in NAME.log. */
final class Daemon {
  private static final Duration RESTART_DELAY = Duration.ofSeconds(1);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(30);
  private static final Pattern COMPLAINT =
      Pattern.compile("^(quarry: |Error|Caused by: |[\\w.]+Exception: )");

  private final Program program;
  private final Path directory;
  private final Consumer<String> events;
  private Run run;
  private boolean stopped;

  /** One life of the process, and where its part of the log begins. */
  private record Run(Process process, long logOffset) {}

  /** Starts the process. */
  Daemon(Program program, Path directory, Consumer<String> events) {
    this.program = program;
    this.directory = directory;
    this.events = events;
    run = launch(program, directory);
  }

  private static Run launch(Program program, Path directory) {
    try {
      Path log = directory.resolve(program.name() + ".log");
      long logOffset = log.toFile().length();
      Process process =
          new ProcessBuilder(program.command())
              .directory(directory.toFile())
              .redirectErrorStream(true)
              .redirectOutput(Redirect.appendTo(log.toFile()))
              .start();
      // Whoever reads the id to kill the process must never see half of it.
      Path draft =
          Files.writeString(directory.resolve(program.name() + ".new"), process.pid() + "\n");
      Files.move(draft, directory.resolve(program.name() + ".pid"), ATOMIC_MOVE);
      return new Run(process, logOffset);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String name() {
    return program.name();
  }

  Path log() {
    return directory.resolve(name() + ".log");
  }

  synchronized Process process() {
    return run.process();
  }

  boolean isReady() {
    return program.readyText().stream().anyMatch(output()::contains);
  }

  /** What the newest process has logged. */
  synchronized String output() {
    try (InputStream log = Files.newInputStream(log())) {
      log.skipNBytes(run.logOffset());
      return new String(log.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  ClusterFailure failureToStart() {
    String reason =
        output()
            .lines()
            .filter(COMPLAINT.asPredicate())
            .reduce((earlier, later) -> later)
            .map(line -> line.replaceFirst("^(quarry|Caused by): ", ""))
            .orElse("it ended with status " + process().exitValue());
    return new ClusterFailure(name() + " did not start: " + reason + " (see " + log() + ")");
  }

  /** From now on, a process that ends is started again. */
  @SuppressWarnings("FutureReturnValueIgnored") // nothing follows the restart
  void keepAlive() {
    process()
        .onExit()
        .thenRunAsync(
            this::restart,
            CompletableFuture.delayedExecutor(RESTART_DELAY.toMillis(), TimeUnit.MILLISECONDS));
  }

  private synchronized void restart() {
    if (stopped) {
      return;
    }
    events.accept(name() + " ended with status " + process().exitValue() + ", and starts again");
    try {
      run = launch(program, directory);
    } catch (UncheckedIOException e) {
      events.accept(name() + " cannot be started: " + e.getMessage());
    }
    keepAlive();
  }

  synchronized void stopRestarting() {
    stopped = true;
  }

  /** Sends SIGTERM, and SIGKILL if that takes too long. */
  CompletableFuture<?> stop() {
    Process process = process();
    // Process.destroy would also cut the tether.
    process.toHandle().destroy();
    return process
        .onExit()
        .completeOnTimeout(process, STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)
        .thenCompose(unused -> process.destroyForcibly().onExit())
        .thenRun(() -> directory.resolve(name() + ".pid").toFile().delete());
  }
}
