package dev.quarry.kv;

/** What a locking read does about an entry that another transaction has locked. */
public enum WaitPolicy {
  WAIT,
  NOWAIT,
  SKIP_LOCKED,
  /**
   * A range shows the entry as last committed and {@linkplain Cursor#lacksLock without a lock}, so
   * that the reader can decide whether it is worth waiting for. Reading one key waits.
   */
  PEEK
}
