package dev.quarry.expression;

import java.time.Duration;
import java.util.OptionalLong;

/** A connection's way to the locks that applications take by name. */
public interface NamedLocks {
  /**
   * Returns false if the time has run out. A lock can be taken many times, and is then released as
   * often.
   */
  boolean acquire(String name, Duration timeout);

  /** Returns whether this connection held the lock. */
  boolean release(String name);

  /** Returns how many releases that amounted to. */
  long releaseAll();

  /** The id of the connection that holds a lock. */
  OptionalLong holder(String name);
}
