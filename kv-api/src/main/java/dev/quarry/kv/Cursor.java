package dev.quarry.kv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads entries, by key or by range, into buffers that it reuses. Used by one thread at a time.
 *
 * <p>A cursor is meant to be kept. It holds resources of the store only between a {@link #seek} and
 * the end of that range or {@link #close}, and may be used again afterwards. A transaction's cursor
 * serves all later statements and transactions of that {@link Transaction} object.
 */
public interface Cursor extends AutoCloseable {
  /**
   * Reads one key into {@link #value}, and returns whether it exists. Ends any range being read.
   * {@link #key} is not set.
   */
  boolean get(byte[] key, int keyLength);

  /**
   * Starts on the keys from {@code low} up to but not including {@code high}, in either direction.
   * The bounds are copied.
   */
  void seek(byte[] low, int lowLength, byte[] high, int highLength, boolean backward);

  default void seek(KeyRange range, boolean backward) {
    seek(range.low(), range.low().length, range.high(), range.high().length, backward);
  }

  /** Moves to the next entry of the range, and returns whether there was one. */
  boolean next();

  /** Whether reading keys together is so much quicker that it is worth {@link #expect}ing them. */
  default boolean readsInBatches() {
    return false;
  }

  /** Says which keys {@link #get} is likely to be given next, in any order. Only a hint. */
  default void expect(List<byte[]> keys) {}

  /** Whether the current entry was only {@linkplain WaitPolicy#PEEK peeked} at. */
  default boolean lacksLock() {
    return false;
  }

  /**
   * Gives back the lock on the current entry, if the transaction holds it only because of the
   * cursor's last move.
   */
  default void unlock() {}

  /** The current entry's key, valid until the cursor moves. */
  Bytes key();

  /** The current entry's value, valid until the cursor moves. */
  Bytes value();

  @Override
  void close();

  /** Leaves the cursor closed. */
  default boolean isEmpty(KeyRange range) {
    try {
      seek(range, false);
      return !next();
    } finally {
      close();
    }
  }

  /** Leaves the cursor closed. */
  default byte @Nullable [] lastKey(KeyRange range) {
    // Backwards, a store may step out of an empty range through every key of a dropped space
    // below it.
    if (isEmpty(range)) {
      return null;
    }
    try {
      seek(range, true);
      return next() ? key().toArray() : null;
    } finally {
      close();
    }
  }
}
