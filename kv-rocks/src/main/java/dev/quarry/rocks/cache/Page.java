package dev.quarry.rocks.cache;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Keys;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All keys of one range. Only {@link PageCache} changes it, under its lock. */
public final class Page {
  /** The page itself, and its places in the directory and the eviction queue. */
  private static final int OVERHEAD = 256;

  final byte[] low;
  final byte[] high;

  /** It knows nothing of what was there before this version. */
  final long floor;

  /** In key order. A write replaces the array, and eviction leaves null. */
  volatile byte @Nullable [][] entries;

  long retainedBytes;
  int deletions;

  /** Read since eviction last came by, or since it was split off. Readers set it without a lock. */
  boolean used = true;

  Page(byte[] low, byte[] high, long floor, byte[][] entries) {
    this.low = low;
    this.high = high;
    this.floor = floor;
    this.entries = entries;
    retainedBytes = (long) OVERHEAD + low.length + high.length;
    for (byte[] entry : entries) {
      count(entry, 1);
    }
  }

  /** The first key above its range. */
  public byte[] high() {
    return high;
  }

  /** Null if it has been evicted, or is too new for a reader of that version. */
  public byte @Nullable [][] entriesAt(long version) {
    if (!used) {
      used = true;
    }
    return floor <= version ? entries : null;
  }

  boolean endsAbove(byte[] key, int keyLength) {
    return Keys.compare(high, high.length, key, keyLength) > 0;
  }

  /** Adds an entry for a key, or replaces the one that it has. Returns how many there now are. */
  int put(Bytes key, byte[] entry) {
    byte[][] old = requireNonNull(entries);
    int at = Entries.search(old, key.data(), key.length());
    byte[][] changed = Arrays.copyOf(old, at >= 0 ? old.length : old.length + 1);
    if (at >= 0) {
      count(old[at], -1);
    } else {
      at = -at - 1;
      System.arraycopy(old, at, changed, at + 1, old.length - at);
    }
    changed[at] = entry;
    count(entry, 1);
    entries = changed;
    return changed.length;
  }

  private void count(byte[] entry, int sign) {
    retainedBytes += sign * Entries.retainedBytes(entry);
    deletions += Entries.isDeleted(entry) ? sign : 0;
  }
}
