package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.Cancellation;
import dev.quarry.embedded.client.LocalConnection;
import dev.quarry.types.error.ErrorCode;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Stops one execution of a statement or a batch, at a program's request or when its time is up. */
final class Interruption {
  final Cancellation cancellation = new Cancellation();
  private final LocalConnection connection;
  private volatile boolean timedOut;
  private @Nullable Future<?> alarm;
  private boolean ended;

  Interruption(LocalConnection connection, int seconds) throws SQLException {
    this.connection = connection;
    if (seconds > 0) {
      alarm = connection.schedule(() -> request(true), Duration.ofSeconds(seconds));
    }
  }

  /** An alarm that comes late must not stop a streamed query that has returned its first rows. */
  synchronized void request(boolean byTimeout) {
    if (!ended || !byTimeout) {
      timedOut = byTimeout;
      connection.cancel(cancellation);
    }
  }

  boolean isRequested() {
    return cancellation.isRequested();
  }

  /** What to throw for a failure, which may be the effect of this. */
  SQLException explain(SQLException failure) {
    return isRequested() && failure.getErrorCode() == ErrorCode.QUERY_INTERRUPTED.number()
        ? failure()
        : failure;
  }

  SQLException failure() {
    return timedOut
        ? new SQLTimeoutException("Statement cancelled due to timeout or client request")
        : new SQLNonTransientException("Statement cancelled due to client request");
  }

  void end() {
    if (alarm != null) {
      synchronized (this) {
        ended = true;
      }
      alarm.cancel(false);
    }
  }
}
