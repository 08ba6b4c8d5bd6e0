package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Ascii;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "sql",
    description =
        "Run SQL in this process: a script up to its first error, or a shell on a terminal.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class SqlCommand implements Callable<Integer> {
  private static final String THROW_AWAY_DATABASE = "quarry";

  @Spec CommandSpec spec;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description =
          "Where the data is kept. Without it, a throw-away database is made and selected.")
  @Nullable Path directory;

  @Option(
      names = {"-e", "--execute"},
      paramLabel = "SQL",
      description = "The statements to run.")
  @Nullable String statements;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "How a script's results are printed: table (the default), csv, tsv or jsonl.")
  RowPrinter.Format format = RowPrinter.Format.TABLE;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A file of statements. The default is standard input.")
  @Nullable Path file;

  @Override
  public Integer call() throws IOException {
    Script script =
        statements == null && file == null && format == RowPrinter.Format.TABLE && isOnTerminal()
            ? null
            : readScript();
    try (Termination termination = new Termination()) {
      if (directory != null) {
        return run(script, directory, termination);
      }
      Path temporary = Files.createTempDirectory("quarry");
      try {
        return run(script, temporary, termination);
      } finally {
        MoreFiles.deleteRecursively(temporary, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
  }

  @SuppressWarnings("SystemConsoleNull") // only Java 22 to 24 have a console without a terminal
  private static boolean isOnTerminal() {
    return System.console() != null;
  }

  /** Without a script, it runs the shell. */
  private int run(@Nullable Script script, Path data, Termination termination) throws IOException {
    try (LocalDatabase database = LocalDatabase.open(data);
        Session session = database.engine().openSession();
        ProgressBar bar =
            new ProgressBar(
                database.engine(),
                session,
                spec.commandLine().getErr(),
                ProgressBar::isStandardErrorATerminal)) {
      CommandLine command = spec.commandLine();
      command.setOut(bar.guard(command.getOut()));
      command.setErr(new PrintWriter(bar.guard(command.getErr()), true));
      if (directory == null) {
        session.execute("CREATE DATABASE " + THROW_AWAY_DATABASE).close();
        session.useDatabase(THROW_AWAY_DATABASE);
      }
      termination.onRequest(session::kill);
      if (script != null) {
        return run(script, session);
      }
      try (Terminal terminal = TerminalBuilder.builder().system(true).build()) {
        termination.onRequest(Thread.currentThread()::interrupt);
        Path history = Path.of(System.getProperty("user.home"), ".quarry_history");
        new Shell(terminal, bar.guard(terminal.writer()), database.engine(), session, history)
            .run(termination::isRequested);
        return ExitCode.OK;
      }
    }
  }

  private Script readScript() {
    if (statements != null) {
      if (file != null) {
        throw new CommandFailure("give either -e or a file, not both");
      }
      return Script.of(statements.getBytes(UTF_8));
    }
    try {
      return Script.of(file == null ? System.in.readAllBytes() : Files.readAllBytes(file));
    } catch (IOException e) {
      throw new CommandFailure("cannot read " + (file == null ? "standard input" : file), e);
    }
  }

  private int run(Script script, Session session) {
    session.sendInnerResultsTo(this::print);
    byte[] text = script.text();
    int start = Ascii.skipWhiteSpace(text, 0, text.length);
    while (start < text.length) {
      try (Result result = session.execute(text, start, text.length, true)) {
        print(result);
        result.durable().join();
      } catch (SqlException error) {
        if (error.code() == ErrorCode.EMPTY_QUERY && script.isOnlyCommentsFrom(start)) {
          break;
        }
        spec.commandLine()
            .getErr()
            .printf(
                "ERROR %d (%s) at line %d: %s%n",
                error.number(),
                error.sqlState(),
                script.lineOfStatementAt(start),
                error.getMessage());
        return ExitCode.SOFTWARE;
      }
      start = session.nextStatement();
    }
    return ExitCode.OK;
  }

  private void print(Result result) {
    if (format == RowPrinter.Format.TABLE) {
      TextTable.of(result).print(spec.commandLine().getOut());
    } else {
      RowPrinter.print(result, format, spec.commandLine().getOut());
    }
  }
}
