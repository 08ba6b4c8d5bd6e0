package dev.quarry.rocks.cache;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Keys;
import org.jspecify.annotations.Nullable;

/** All keys of one range. Only {@link PageCache} changes it, under its lock. */
public final class Page {
  /** The page itself, and its places in the directory and the eviction queue. */
  private static final int OVERHEAD = 312;

  final byte[] low;
  final byte[] high;
  private final long highHead;

  /** It knows nothing of what was there before this version. */
  final long floor;

  /** A new key replaces it, and eviction leaves null. */
  volatile @Nullable Listing entries;

  long retainedBytes;
  int deletions;

  /** Read since eviction last came by, or since it was split off. Readers set it without a lock. */
  boolean used = true;

  Page(byte[] low, byte[] high, long floor, Listing entries) {
    this.low = low;
    this.high = high;
    highHead =
        Keys.space(high) == Keys.space(low) ? Heads.of(high, 0, high.length) : Long.MAX_VALUE;
    this.floor = floor;
    this.entries = entries;
    retainedBytes = (long) OVERHEAD + low.length + high.length;
    for (int i = 0; i < entries.size(); i++) {
      count(entries.get(i), 1);
    }
  }

  /** The first key above its range. */
  public byte[] high() {
    return high;
  }

  /** Null if it has been evicted, or is too new for a reader of that version. */
  public @Nullable Listing entriesAt(long version) {
    if (!used) {
      used = true;
    }
    return floor <= version ? entries : null;
  }

  boolean endsAbove(byte[] key, int keyLength) {
    return Heads.of(key, 0, keyLength) < highHead
        || Keys.compare(high, high.length, key, keyLength) > 0;
  }

  /** Adds an entry for a key, or replaces the one that it has. Returns how many there now are. */
  int put(Bytes key, byte[] entry) {
    Listing old = requireNonNull(entries);
    int at = old.search(key.data(), key.length());
    count(entry, 1);
    if (at < 0) {
      entries = old.with(-at - 1, entry);
      return old.size() + 1;
    }
    count(old.get(at), -1);
    old.replace(at, entry);
    return old.size();
  }

  private void count(byte[] entry, int sign) {
    retainedBytes += sign * Entries.retainedBytes(entry);
    deletions += Entries.isDeleted(entry) ? sign : 0;
  }
}
