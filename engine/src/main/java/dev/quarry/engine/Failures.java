package dev.quarry.engine;

import dev.quarry.kv.StoreException;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives every failure the error that MySQL's clients know it by. */
final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

  private Failures() {}

  static SqlException toSql(Throwable failure) {
    if (failure instanceof SqlException known) {
      return known;
    } else if (failure instanceof StoreException store) {
      return switch (store.reason()) {
        case DEADLOCK, CONFLICT -> new SqlException(ErrorCode.DEADLOCK);
        case LOCK_TIMEOUT -> new SqlException(ErrorCode.LOCK_WAIT_TIMEOUT);
        case LOCK_NOT_AVAILABLE -> new SqlException(ErrorCode.LOCK_NOWAIT);
        case CANCELLED -> new SqlException(ErrorCode.QUERY_INTERRUPTED);
        case CLOSED -> new SqlException(ErrorCode.SERVER_SHUTDOWN);
        case DISK_FULL -> new SqlException(ErrorCode.DISK_FULL, String.valueOf(store.getMessage()));
        case TOO_LARGE ->
            new SqlException(ErrorCode.NOT_SUPPORTED_YET, String.valueOf(store.getMessage()));
        case CANNOT_OPEN, IO, UNAVAILABLE, OUTCOME_UNKNOWN ->
            new SqlException(ErrorCode.STORAGE_ERROR, String.valueOf(store.getMessage()));
      };
    } else if (failure instanceof RejectedExecutionException) {
      // Only a pool that has been shut down refuses work.
      return new SqlException(ErrorCode.SERVER_SHUTDOWN);
    } else if (failure instanceof StackOverflowError) {
      return new SqlException(ErrorCode.STACK_OVERRUN);
    } else if (failure instanceof OutOfMemoryError) {
      return new SqlException(ErrorCode.OUT_OF_MEMORY, "more");
    }
    LOG.error("A statement failed unexpectedly", failure);
    return SqlException.internal();
  }

  static boolean endsTransaction(Throwable failure) {
    return failure instanceof StoreException store
        && switch (store.reason()) {
          case DEADLOCK, CONFLICT, CLOSED, OUTCOME_UNKNOWN -> true;
          default -> false;
        };
  }

  static boolean leavesOutcomeUnknown(Throwable failure) {
    return failure instanceof StoreException store
        && store.reason() == StoreException.Reason.OUTCOME_UNKNOWN;
  }
}
