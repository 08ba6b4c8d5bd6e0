package dev.quarry.engine.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.insight.Deadlock;
import dev.quarry.engine.insight.Shape;
import dev.quarry.engine.insight.SlowLog;
import dev.quarry.engine.insight.Tally;
import dev.quarry.kv.LockWait;
import dev.quarry.types.time.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables of statement statistics, slow statements, lock waits and the last deadlock. */
final class InsightTables {
  static final Map<String, Consumer<Reading>> FILLERS =
      Map.of(
          "events_statements_summary_by_digest", InsightTables::shapes,
          "slow_log", InsightTables::slowStatements,
          "data_lock_waits", InsightTables::rowLockWaits,
          "quarry_lock_waits", InsightTables::waitingConnections,
          "quarry_last_deadlock", InsightTables::lastDeadlock);

  private static final Need TO_SEE_OTHERS = Need.onServer(Privilege.PROCESS);
  private static final long PICOS_PER_NANO = 1000;

  private InsightTables() {}

  /** A shape belongs to no one user. */
  private static void shapes(Reading reading) {
    reading.view.identity().require(TO_SEE_OTHERS);
    for (Shape shape : reading.view.insight().shapes.all()) {
      Tally tally = shape.tally();
      if (tally.count > 0) {
        shape(shape, tally, reading.rows);
      }
    }
  }

  private static void shape(Shape shape, Tally tally, TextRows rows) {
    String text = shape.text();
    Shape.Sample sample = shape.sample();
    rows.add(
        shape.database(),
        text == null ? null : (Supplier<?>) () -> Hashing.sha256().hashString(text, UTF_8),
        text,
        tally.count,
        tally.nanos * PICOS_PER_NANO,
        tally.minNanos * PICOS_PER_NANO,
        tally.nanos / tally.count * PICOS_PER_NANO,
        tally.maxNanos * PICOS_PER_NANO,
        tally.lockNanos * PICOS_PER_NANO,
        tally.errors,
        tally.warnings,
        tally.rowsAffected,
        tally.rowsSent,
        tally.rowsRead,
        tally.peakMemory,
        shape.firstSeen(),
        Instant.now().minusNanos(System.nanoTime() - tally.lastEndedAt),
        tally.quantile(0.95) * PICOS_PER_NANO,
        tally.quantile(0.99) * PICOS_PER_NANO,
        tally.quantile(0.999) * PICOS_PER_NANO,
        sample == null ? null : sample.text(),
        sample == null ? shape.firstSeen() : sample.seen(),
        sample == null ? 0 : sample.nanos() * PICOS_PER_NANO);
  }

  private static void slowStatements(Reading reading) {
    for (SlowLog.Entry entry : reading.view.insight().slowLog.entries()) {
      if (maySee(entry.user(), reading)) {
        reading.rows.add(
            entry.start(),
            "%1$s[%1$s] @ %2$s []".formatted(entry.user(), entry.host()),
            time(entry.time()),
            time(entry.lockTime()),
            entry.rowsSent(),
            entry.rowsRead(),
            Objects.requireNonNullElse(entry.database(), ""),
            entry.text(),
            entry.connection());
      }
    }
  }

  private static long time(Duration duration) {
    return Math.min(Times.MAX, TimeUnit.MICROSECONDS.convert(duration));
  }

  private static boolean maySee(String user, Reading reading) {
    Identity identity = reading.view.identity();
    return identity.may(TO_SEE_OTHERS) || identity.account().user().equals(user);
  }

  private static void rowLockWaits(Reading reading) {
    reading.view.connections().stream()
        .flatMap(connection -> connection.rowLockWaits().stream())
        .forEach(wait -> reading.rows.add("INNODB", wait.waiter(), wait.blocker()));
  }

  private static void waitingConnections(Reading reading) {
    for (SystemView.Connection connection : reading.view.connections()) {
      if (!connection.rowLockWaits().isEmpty()) {
        reading.rows.add(describe(connection.rowLockWaits().get(0), reading).toArray());
      } else if (connection.waitsForLock()) {
        reading.rows.add(connection.id(), null, null, null, null, null, null);
      }
    }
  }

  private static void lastDeadlock(Reading reading) {
    Deadlock deadlock = reading.view.insight().lastDeadlock();
    if (deadlock == null) {
      return;
    }
    for (Deadlock.Party party : deadlock.parties()) {
      if (maySee(party.user(), reading)) {
        List<@Nullable Object> row = describe(party.lockWait(), reading);
        Collections.addAll(
            row,
            deadlock.time(),
            party == deadlock.parties().get(0) ? "YES" : "NO",
            party.statement());
        reading.rows.add(row.toArray());
      }
    }
  }

  /**
   * The columns that the two tables share. A table that is gone, or hidden from the reader, has no
   * name.
   */
  private static List<@Nullable Object> describe(LockWait wait, Reading reading) {
    List<@Nullable Object> row =
        new ArrayList<>(
            List.of(
                wait.waiter(),
                wait.blocker(),
                wait.exclusive() ? "X" : "S",
                wait.waited().toMillis()));
    row.addAll(
        reading
            .tables()
            .flatMap(
                table ->
                    table.indexes().stream()
                        .filter(index -> index.storageId() == wait.space())
                        .map(index -> List.of(table.database(), table.name(), index.name())))
            .findAny()
            .orElse(Collections.nCopies(3, null)));
    return row;
  }
}
