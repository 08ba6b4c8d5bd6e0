package dev.quarry.kv;

/** How much of other transactions' work a transaction may see. */
public enum Isolation {
  /** A snapshot per statement, and locks only on entries that exist. */
  READ_COMMITTED,
  /** A snapshot per transaction, and locking reads also keep new keys out of what they read. */
  REPEATABLE_READ,
  /** To a store the same as repeatable read. The difference is that every read asks for locks. */
  SERIALIZABLE
}
