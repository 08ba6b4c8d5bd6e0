package dev.quarry.kv;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A failure of the store, with a message that a user can read. */
public final class StoreException extends RuntimeException {
  /** What went wrong. */
  public enum Reason {
    /** The caller must roll the whole transaction back. */
    DEADLOCK,
    /** The transaction lost a lock, or a race for a key. The caller must roll it back too. */
    CONFLICT,
    LOCK_TIMEOUT,
    /** A lock was taken, and the read's policy was not to wait. */
    LOCK_NOT_AVAILABLE,
    CANCELLED,
    CLOSED,
    /** The data directory is in use, unreadable, or of an unknown format. */
    CANNOT_OPEN,
    /** A read or write failed, or found damaged data. */
    IO,
    /** A write was refused or failed for lack of space. It may be tried again later. */
    DISK_FULL,
    /** The store's servers cannot be reached. */
    UNAVAILABLE,
    /** A key, a value or a transaction is larger than this store can take. */
    TOO_LARGE,
    /** A commit may or may not survive a crash. It must be reported as neither done nor failed. */
    OUTCOME_UNKNOWN
  }

  private final Reason reason;

  public StoreException(Reason reason, String message) {
    this(reason, message, null);
  }

  public StoreException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }

  /** Throws the failure of work that has already ended, and does not wait for any other. */
  public static void throwIfFailed(CompletableFuture<Void> work) {
    if (work.isDone()) {
      await(work);
    }
  }

  /** Waits for work of a store, and throws its failure as it is. */
  public static void await(CompletableFuture<Void> work) {
    try {
      work.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof StoreException failure ? failure : e;
    }
  }
}
