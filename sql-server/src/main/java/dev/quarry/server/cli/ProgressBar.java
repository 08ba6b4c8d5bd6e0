package dev.quarry.server.cli;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import dev.quarry.engine.Engine;
import dev.quarry.engine.Session;
import dev.quarry.engine.insight.Work;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Supplier;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/**
 * Shows on a terminal how far a session's long statement has come. The line is wiped before any
 * other output, if that goes through {@link #guard}.
 */
final class ProgressBar implements AutoCloseable {
  private static final long PATIENCE_MILLISECONDS = 500;
  private static final Duration INTERVAL = Duration.ofMillis(200);
  private static final int BAR_WIDTH = 20;
  private static final int MAX_LINE_WIDTH = 79;

  private final Engine engine;
  private final Session session;
  private final PrintWriter screen;

  /** Asked only once there is something to show, since finding out takes a while. */
  private final Supplier<Boolean> isTerminal;

  private int shownWidth;

  /** Whether other output has come since the last look. */
  private boolean disturbed;

  private boolean midLine;
  private boolean closed;

  ProgressBar(Engine engine, Session session, PrintWriter screen, Supplier<Boolean> isTerminal) {
    this.engine = engine;
    this.session = session;
    this.screen = screen;
    this.isTerminal = Suppliers.memoize(isTerminal::get);
    lookLater();
  }

  static boolean isStandardErrorATerminal() {
    try {
      return TerminalProvider.load("jni").isSystemStream(SystemStream.Error);
    } catch (IOException | LinkageError unsupportedSystem) {
      return false;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the task sees for itself that the bar is closed
  private void lookLater() {
    engine.schedule(this::look, INTERVAL);
  }

  private synchronized void look() {
    if (closed) {
      return;
    }
    Work work = session.work();
    if (work.milliseconds() < PATIENCE_MILLISECONDS) {
      wipe();
    } else if (!disturbed && !midLine && isTerminal.get()) {
      String line = describe(work);
      screen.append('\r').append(Strings.padEnd(line, shownWidth, ' ')).flush();
      shownWidth = Math.max(shownWidth, line.length());
    }
    disturbed = false;
    lookLater();
  }

  static String describe(Work work) {
    StringBuilder line = new StringBuilder();
    if (work.total() > 0) {
      // The total is an estimate, so the end is never claimed.
      int percent = (int) Math.min(99, 100.0 * work.done() / work.total());
      String bar = "#".repeat(percent * BAR_WIDTH / 100);
      line.append('[')
          .append(Strings.padEnd(bar, BAR_WIDTH, '.'))
          .append("] ")
          .append(percent)
          .append("%  ");
    }
    line.append(work.milliseconds() / 1000).append(" s");
    if (work.stage() != null) {
      line.append("  ").append(work.stage());
    }
    if (work.rowsRead() > 0) {
      line.append(String.format(Locale.ROOT, "  %,d rows", work.rowsRead()));
    }
    if (work.memory() >= 1 << 20) {
      line.append("  ").append(work.memory() >> 20).append(" MB");
    }
    return line.substring(0, Math.min(line.length(), MAX_LINE_WIDTH));
  }

  private synchronized void wipe() {
    if (shownWidth > 0) {
      screen.append('\r').append(" ".repeat(shownWidth)).append('\r').flush();
      shownWidth = 0;
    }
  }

  /** For the other output to the same terminal. */
  PrintWriter guard(PrintWriter out) {
    return new PrintWriter(
        new Writer() {
          @Override
          public void write(char[] text, int start, int length) {
            synchronized (ProgressBar.this) {
              wipe();
              disturbed = true;
              midLine = length == 0 ? midLine : text[start + length - 1] != '\n';
              out.write(text, start, length);
            }
          }

          @Override
          public void flush() {
            out.flush();
          }

          @Override
          public void close() {
            out.close();
          }
        });
  }

  @Override
  public synchronized void close() {
    closed = true;
    wipe();
  }
}
