package dev.quarry.rocks;

import dev.quarry.kv.StoreException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/** Keeps the database from being closed under a native call, which would kill the JVM. */
final class Gate {
  private static final int SLOTS = 64;

  /** Keeps each counter in a cache line of its own. */
  private static final int SPACING = 32;

  private final AtomicIntegerArray inside = new AtomicIntegerArray(SLOTS * SPACING);
  private volatile boolean closed;

  /** Returns what to pass to {@link #leave}, or a negative number if the gate is closed. */
  int tryEnter() {
    int slot = ((int) Thread.currentThread().getId() & (SLOTS - 1)) * SPACING;
    inside.incrementAndGet(slot);
    if (closed) {
      leave(slot);
      return -1;
    }
    return slot;
  }

  /** Returns what to pass to {@link #leave}. */
  int enter() {
    int slot = tryEnter();
    if (slot < 0) {
      throw closedFailure();
    }
    return slot;
  }

  void leave(int slot) {
    inside.decrementAndGet(slot);
  }

  void checkOpen() {
    if (closed) {
      throw closedFailure();
    }
  }

  static StoreException closedFailure() {
    return new StoreException(StoreException.Reason.CLOSED, "the store is closed");
  }

  /** Lets nobody else in, and waits for those inside to leave. */
  void close() {
    closed = true;
    for (int slot = 0; slot < inside.length(); slot += SPACING) {
      while (inside.get(slot) != 0) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
      }
    }
  }
}
