package dev.quarry.kv;

/**
 * Fills spaces that nobody else uses yet, from entries in any order. It takes no locks, tells no
 * listener, and is not atomic: whoever gives it up drops the spaces.
 */
public interface BulkLoad extends AutoCloseable {
  /** One thread's share of the entries. No key may be the start of a longer one. */
  interface Lane {
    void add(byte[] key, int keyLength, byte[] value, int valueLength);

    void finish();
  }

  /** Any thread may ask. */
  Lane newLane();

  /**
   * Stores the entries of all lanes, which have finished. They are durable no later than the next
   * commit is.
   *
   * @throws RepeatedKeyException if two have the same key
   */
  void store();

  @Override
  void close();
}
