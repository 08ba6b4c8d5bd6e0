package dev.quarry.engine;

import dev.quarry.engine.insight.Run;
import dev.quarry.engine.insight.Shape;
import dev.quarry.engine.insight.Shapes;
import dev.quarry.engine.insight.Work;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Progress;
import dev.quarry.operators.Resources;
import dev.quarry.parser.token.DigestText;
import dev.quarry.planner.physical.Apply;
import dev.quarry.planner.physical.FileRead;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Measures a session's statements, holds them to their quotas, and files each when it ends. For a
 * statement whose plan is cached, that takes two readings of the clock and one uncontended lock,
 * and allocates nothing.
 */
final class StatementMonitor {
  /** What the session's operators draw on. */
  final Resources resources;

  private final SessionState session;
  private final Engine engine;
  private final Progress progress;
  private final Run run = new Run();
  private long slowNanos;
  private long maxRowsReturned;
  private boolean excluded;

  /** Whether the running statement is to be filed. */
  private boolean timing;

  private long startedAt;
  private long lockNanosBefore;
  private boolean malformed;
  private @Nullable String database;
  private @Nullable Shape shape;

  /** Other threads may see it a moment late. */
  private @Nullable PhysicalPlan plan;

  StatementMonitor(SessionState session, Engine engine, Progress progress) {
    this.session = session;
    this.engine = engine;
    this.progress = progress;
    Resources shared = engine.resources;
    resources = new Resources(shared.memory().metered(), shared.workers(), shared.spill());
  }

  void configure(Variables variables) {
    slowNanos = variables.longQueryNanos();
    maxRowsReturned = variables.quota(SystemVariable.QUARRY_MAX_ROWS_RETURNED);
    progress.setMaxRowsRead(variables.quota(SystemVariable.QUARRY_MAX_ROWS_READ));
    resources.memory().setQuota(variables.quota(SystemVariable.QUARRY_MAX_MEMORY));
  }

  void exclude() {
    excluded = true;
  }

  /** A statement that is repeated on another thread counts its rows anew, but not its time. */
  void begin(boolean repeating) {
    progress.reset();
    run.rowsSent = 0;
    if (repeating) {
      return;
    }
    Variables globals = engine.globals().current();
    timing =
        !excluded
            && (globals.isOn(SystemVariable.QUARRY_STATEMENT_STATISTICS)
                || globals.isOn(SystemVariable.SLOW_QUERY_LOG));
    if (timing) {
      startedAt = System.nanoTime();
      lockNanosBefore = session.transactions.store().lockWaitNanos();
      resources.memory().resetPeak();
      database = session.database;
      shape = null;
      run.failed = false;
      malformed = false;
    }
  }

  /** Finds the statement's shape while its text is at hand. The plans, if any, remember it. */
  void identify(@Nullable StatementPlans plans, byte[] sql, int start, int end) {
    if (!timing) {
      return;
    }
    Shapes shapes = engine.insight.shapes;
    Shape found = plans == null ? null : plans.shape;
    // What cannot be parsed may hold a password that is no literal.
    if (malformed) {
      found = shapes.others();
    } else if (found == null || !found.serves(database)) {
      found =
          shapes.of(database, DigestText.of(sql, start, end, session.variables().parserOptions()));
      if (plans != null) {
        plans.shape = found;
      }
    }
    shape = found;
    if (session.activity.hasText()) {
      session.activity.cutAt(end - start);
    } else if (found.wantsSample(0)
        || engine.globals().current().isOn(SystemVariable.SLOW_QUERY_LOG)) {
      session.activity.begin(ByteBuffer.wrap(sql, start, end - start));
    }
  }

  void follow(PhysicalPlan running) {
    plan = running;
  }

  /** Fails the statement before the client gets more than its quota. */
  void countReturned(int rows) {
    if (run.rowsSent + rows > maxRowsReturned) {
      throw new SqlException(
          ErrorCode.QUOTA_EXCEEDED,
          SystemVariable.QUARRY_MAX_ROWS_RETURNED.sqlName(),
          maxRowsReturned);
    }
    run.rowsSent += rows;
  }

  void fail(SqlException error) {
    run.failed = true;
    malformed = error.code() == ErrorCode.PARSE_ERROR;
  }

  /** An attempt that is going to be repeated is not filed. */
  void end(long rowsAffected, boolean repeats) {
    long now = System.nanoTime();
    Shape ended = shape;
    if (timing && ended != null && !repeats) {
      run.endedAt = now;
      run.nanos = now - startedAt;
      run.lockNanos = session.transactions.store().lockWaitNanos() - lockNanosBefore;
      run.rowsRead = progress.rowsRead();
      run.rowsAffected = run.failed ? 0 : rowsAffected;
      run.peakMemory = resources.memory().peak();
      run.warnings = session.context.warningCount() - (run.failed ? 1 : 0);
      file(ended);
    }
    timing &= repeats;
    plan = null;
    session.activity.end(now);
  }

  private void file(Shape ended) {
    Variables globals = engine.globals().current();
    if (globals.isOn(SystemVariable.QUARRY_STATEMENT_STATISTICS)) {
      ended.add(run);
      if (session.activity.hasText() && ended.wantsSample(run.nanos)) {
        ended.setSample(text(), run.nanos);
      }
    }
    if (run.nanos > slowNanos && !malformed && globals.isOn(SystemVariable.SLOW_QUERY_LOG)) {
      engine.insight.slowLog.add(
          session.id,
          session.identity.account().user(),
          session.client.host(),
          database,
          run,
          text());
    }
  }

  private String text() {
    return Objects.requireNonNullElse(session.activity.statement(), "").strip();
  }

  /** Any thread may ask. */
  Work work() {
    if (!session.activity.hasText()) {
      return Work.NONE;
    }
    long rows = progress.rowsRead();
    long memory = resources.memory().used();
    Progress.Stage stage = progress.stage();
    PhysicalPlan running = plan;
    long done = stage != null ? stage.done().getAsLong() : rows;
    long total =
        stage != null ? stage.total() : running == null ? 0 : Math.round(rowsToRead(running));
    return new Work(
        stage == null ? null : stage.name(),
        done,
        total == 0 ? 0 : Math.max(done, total),
        rows,
        memory,
        session.activity.milliseconds());
  }

  private static double rowsToRead(PhysicalPlan node) {
    if (node instanceof TableScan || node instanceof FileRead) {
      return node.rows();
    } else if (node instanceof Apply) {
      PhysicalPlan outer = node.inputs().get(0);
      return rowsToRead(outer) + outer.rows() * rowsToRead(node.inputs().get(1));
    }
    return node.inputs().stream().mapToDouble(StatementMonitor::rowsToRead).sum();
  }
}
