package dev.quarry.server.cli;

import dev.quarry.kv.Backup;
import dev.quarry.rocks.Restore;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "restore", description = "Check a backup, and make a new data directory of it.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class RestoreCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = "--from",
      paramLabel = "DIR",
      required = true,
      description = "The directory that BACKUP TO has written.")
  Path backups;

  @Option(
      names = "--backup",
      paramLabel = "N",
      description = "Which of its backups. The default is the newest.")
  @Nullable Integer number;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Where the data is to be kept. It must hold no database.")
  @Nullable Path directory;

  @Option(names = "--verify-only", description = "Check the backup, and write nothing.")
  boolean verifyOnly;

  @Override
  public void run() {
    if (verifyOnly == (directory != null)) {
      throw new CommandFailure("give either --data-dir or --verify-only");
    }
    Restore restore = new Restore(backups, number);
    Backup backup = directory == null ? restore.verify() : restore.to(directory);
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        Locale.ROOT,
        "Backup %d of %s, with %,d bytes, is %s.%n",
        backup.number(),
        backup.time(),
        backup.bytes(),
        directory == null ? "whole" : "restored to " + directory);
    out.flush();
  }
}
