package dev.quarry.kv;

/** What not every store can do. The SQL layer asks for these, and never for a store's name. */
public enum Capability {
  /** Reads and locks mostly take no longer than a call, so a thread that must not wait may try. */
  LOCAL_READS,
  /** Locking reads keep new keys out of what they have read. */
  RANGE_LOCKS,
  /**
   * A {@link CommitListener} hears of every commit. A store without this must give {@link
   * Snapshot#keysChangedSince} instead.
   */
  COMMIT_LISTENERS,
  /** {@link Store#backUp}. */
  BACKUPS,
  /** {@link Snapshot#execute}. */
  REMOTE_FRAGMENTS
}
