package dev.quarry.rocks.lock;

/** How a request for a lock ended. */
public enum Grant {
  /** The owner held no lock on the key before. */
  NEW,
  /** The owner's shared lock has become exclusive. */
  UPGRADED,
  /** The owner held the lock already. */
  HELD,
  /** Another owner is in the way. */
  REFUSED
}
