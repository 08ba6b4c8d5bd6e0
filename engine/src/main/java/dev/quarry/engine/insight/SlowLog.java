package dev.quarry.engine.insight;

import com.google.common.base.Ascii;
import com.google.common.collect.EvictingQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The latest slow statements. Each also goes to the log, which outlasts the process. */
public final class SlowLog {
  private static final int CAPACITY = 1000;
  private static final int MAX_TEXT_LENGTH = 8192;

  /** One slow statement. */
  public record Entry(
      Instant start,
      long connection,
      String user,
      String host,
      @Nullable String database,
      Duration time,
      Duration lockTime,
      long rowsSent,
      long rowsRead,
      String text) {}

  private final Queue<Entry> entries = EvictingQueue.create(CAPACITY);

  public void add(
      long connection, String user, String host, @Nullable String database, Run run, String text) {
    Entry entry =
        new Entry(
            Instant.now().minusNanos(run.nanos),
            connection,
            user,
            host,
            database,
            Duration.ofNanos(run.nanos),
            Duration.ofNanos(run.lockNanos),
            run.rowsSent,
            run.rowsRead,
            Ascii.truncate(text, MAX_TEXT_LENGTH, "..."));
    synchronized (this) {
      entries.add(entry);
    }
    // Not a constant, so that a program without slow statements never starts its logging.
    LoggerFactory.getLogger(SlowLog.class)
        .info(
            "Slow statement: time={}ms lock={}ms rows_read={} rows_sent={} connection={} user={}@{} db={} sql={}",
            entry.time.toMillis(),
            entry.lockTime.toMillis(),
            entry.rowsRead,
            entry.rowsSent,
            connection,
            user,
            host,
            Objects.requireNonNullElse(database, ""),
            entry.text);
  }

  public synchronized List<Entry> entries() {
    return List.copyOf(entries);
  }

  public synchronized void clear() {
    entries.clear();
  }
}
