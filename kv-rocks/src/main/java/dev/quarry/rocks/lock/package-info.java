/**
 * Locks on keys and ranges of keys.
 *
 * <p>A key lock is shared or exclusive. A gap lock covers a range, never waits for another gap
 * lock, and holds off only writes to keys that the writer has not locked yet: inserts. An owner
 * with too many locks has them merged into shared and exclusive ranges, which act as a lock on
 * every key inside. Waits are first come, first served, except that a holder's upgrade goes first.
 */
package dev.quarry.rocks.lock;
