package dev.quarry.embedded.jdbc;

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
  private final LocalConnection connection;
  private final Object owner;
  private volatile boolean requested;
  private volatile boolean timedOut;
  private @Nullable Future<?> alarm;
  private boolean ended;

  Interruption(LocalConnection connection, Object owner, int seconds) throws SQLException {
    this.connection = connection;
    this.owner = owner;
    if (seconds > 0) {
      alarm = connection.schedule(() -> request(true), Duration.ofSeconds(seconds));
    }
  }

  /** An alarm that comes late must not stop the next execution. */
  synchronized void request(boolean byTimeout) {
    if (!ended || !byTimeout) {
      timedOut = byTimeout;
      requested = true;
      connection.cancel(owner);
    }
  }

  boolean isRequested() {
    return requested;
  }

  /** What to throw for a failure, which may be the effect of this. */
  SQLException explain(SQLException failure) {
    return requested && failure.getErrorCode() == ErrorCode.QUERY_INTERRUPTED.number()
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
