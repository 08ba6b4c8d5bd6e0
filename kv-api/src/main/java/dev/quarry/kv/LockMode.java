package dev.quarry.kv;

/** The lock that a read takes. A locking read sees the newest committed entries. */
public enum LockMode {
  /** Reads the transaction's snapshot. */
  NONE,
  SHARED,
  EXCLUSIVE
}
