package dev.quarry.rocks.lock;

import dev.quarry.kv.LockWait;
import java.time.Duration;

/** One wish for a key lock. */
final class Request {
  final LockOwner owner;
  final Key key;
  final boolean exclusive;

  /** Whether it is for a write, which the gap locks of others hold off. */
  final boolean writing;

  final Thread thread = Thread.currentThread();

  /** Whether it is in its stripe's queue. */
  boolean queued;

  /** By {@link System#nanoTime}: until when newcomers may take the key first, while it is free. */
  long patientUntil;

  /** Set when the owner is chosen to end a deadlock. */
  volatile boolean victim;

  Request(LockOwner owner, Key key, boolean exclusive, boolean writing) {
    this.owner = owner;
    this.key = key;
    this.exclusive = exclusive;
    this.writing = writing;
  }

  LockWait waitFor(LockOwner blocker) {
    return new LockWait(
        owner.name,
        blocker.name,
        key.space(),
        exclusive,
        Duration.ofNanos(System.nanoTime() - owner.waitingSince));
  }
}
