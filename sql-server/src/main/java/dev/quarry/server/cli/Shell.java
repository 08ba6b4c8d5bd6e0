package dev.quarry.server.cli;

import dev.quarry.engine.Engine;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import dev.quarry.types.error.SqlException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** Reads statements from a terminal and shows their results, until the user leaves. */
final class Shell {
  private static final Pattern QUIT = Pattern.compile("(?i)\\s*(quit|exit|\\\\q)[\\s;]*");
  private static final Pattern SECRET = Pattern.compile("(?i)IDENTIFIED|PASSWORD");

  private final Terminal terminal;
  private final PrintWriter out;
  private final Session session;
  private final LineReader reader;
  private final Delimiter delimiter = new Delimiter(";");

  /** Whether Ctrl-C has come since the input was entered. It drops the rest of that input. */
  private volatile boolean interrupted;

  Shell(Terminal terminal, PrintWriter out, Engine engine, Session session, Path history) {
    this.terminal = terminal;
    this.out = out;
    this.session = session;
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new UntilStatementEnds())
            .completer(new NameCompleter(engine, session))
            .history(new HistoryWithoutSecrets())
            .variable(LineReader.HISTORY_FILE, history)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P -> ")
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            // Otherwise ! and backslashes would not reach the engine as they were typed.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .build();
  }

  void run(BooleanSupplier terminated) {
    terminal.handle(
        Terminal.Signal.INT,
        signal -> {
          interrupted = true;
          session.cancel();
        });
    session.startCancelledIf(() -> interrupted);
    terminal
        .writer()
        .println(
            "End a statement with ; or \\G. Tab completes, Ctrl-C cancels, and Ctrl-D leaves.");
    while (true) {
      try {
        String input =
            reader.readLine(Objects.requireNonNullElse(session.database(), "(none)") + "> ");
        if (QUIT.matcher(input).matches()) {
          return;
        }
        interrupted = false;
        for (Typed statement :
            Objects.requireNonNullElse(split(input, delimiter), List.<Typed>of())) {
          if (interrupted || !run(statement)) {
            break;
          }
        }
      } catch (UserInterruptException discarded) {
        // JLine reports an interrupt of the thread, by which SIGTERM arrives, as it does Ctrl-C.
        if (terminated.getAsBoolean()) {
          return;
        }
      } catch (EndOfFileException leaving) {
        return;
      }
    }
  }

  private @Nullable List<Typed> split(String input, Delimiter ending) {
    return Typed.split(input, ending, session.variables().parserOptions());
  }

  /** Returns whether it succeeded. */
  private boolean run(Typed statement) {

    long start = System.nanoTime();
    session.sendInnerResultsTo(result -> show(result, statement.vertical(), start));
    try (Result result = session.execute(statement.sql())) {
      show(result, statement.vertical(), start);
      return true;
    } catch (SqlException error) {
      out.printf(
          Locale.ROOT, "ERROR %d (%s): %s%n", error.number(), error.sqlState(), error.getMessage());
      return false;
    } finally {
      out.flush();
    }
  }

  private void show(Result result, boolean vertical, long start) {
    TextTable table = TextTable.of(result);
    result.durable().join();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (vertical) {
      table.printVertically(out);
    } else {
      table.print(out);
    }
    String summary =
        table.columns().isEmpty()
            ? "Query OK, " + count(result.affectedRows(), "row") + " affected"
            : table.rows().isEmpty() ? "Empty set" : count(table.rows().size(), "row") + " in set";
    String warnings =
        session.warningCount() == 0 ? "" : ", " + count(session.warningCount(), "warning");
    out.printf(Locale.ROOT, "%s%s (%.3f sec)%n%n", summary, warnings, seconds);
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /**
   * Makes Enter start another line until the statement has ended, and cuts words for completion.
   */
  private final class UntilStatementEnds extends DefaultParser {
    UntilStatementEnds() {
      setEscapeChars(null);
    }

    @Override
    public ParsedLine parse(String input, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE
          && !QUIT.matcher(input).matches()
          && split(input, new Delimiter(delimiter.current())) == null) {
        throw new EOFError(-1, cursor, "The statement has no end");
      }
      return super.parse(input, cursor, context);
    }

    @Override
    public boolean isDelimiterChar(CharSequence input, int position) {
      return !Character.isJavaIdentifierPart(input.charAt(position));
    }
  }

  private static final class HistoryWithoutSecrets extends DefaultHistory {
    @Override
    public void add(Instant time, String input) {
      if (!SECRET.matcher(input).find()) {
        super.add(time, input);
      }
    }
  }
}
