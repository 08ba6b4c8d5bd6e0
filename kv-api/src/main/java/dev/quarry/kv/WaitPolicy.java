package dev.quarry.kv;

/** What a locking read does about an entry that another transaction has locked. */
public enum WaitPolicy {
  WAIT,
  NOWAIT,
  SKIP_LOCKED
}
