package dev.quarry.rocks.cache;

import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Longs;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** {@link Entries} in key order. Its keys never change, but a write may replace a key's entry. */
public final class Listing implements Heads.Owner {
  public static final Listing EMPTY = new Listing(new long[0], new byte[0][]);

  private static final VarHandle ENTRY = MethodHandles.arrayElementVarHandle(byte[][].class);

  private final long[] heads;
  private final byte[][] entries;

  private Listing(long[] heads, byte[][] entries) {
    this.heads = heads;
    this.entries = entries;
  }

  static Listing of(byte[][] entries) {
    return new Listing(Arrays.stream(entries).mapToLong(Entries::head).toArray(), entries);
  }

  public int size() {
    return entries.length;
  }

  public byte[] get(int position) {
    return (byte[]) ENTRY.getAcquire(entries, position);
  }

  /**
   * Reads a little of some entries, so that the processor fetches them all at once and not in turn.
   * The result means nothing, but must be kept, or the compiler drops the reads.
   */
  public int prefetch(int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      byte[] entry = entries[i];
      sum += entry[entry.length >> 1] + entry[entry.length - 1];
    }
    return sum;
  }

  void replace(int position, byte[] entry) {
    ENTRY.setRelease(entries, position, entry);
  }

  @Override
  public int compareKey(int position, byte[] key, int keyLength) {
    return Entries.compareKey(get(position), key, keyLength);
  }

  /** As {@link Arrays#binarySearch}, for a key of the same space. */
  public int search(byte[] key, int keyLength) {
    return Heads.search(heads, this, key, keyLength);
  }

  /** How many of the entries lie below a key, which may be the end of their space. */
  public int countBelow(byte[] key, int keyLength) {
    if (size() == 0 || compareKey(size() - 1, key, keyLength) < 0) {
      return size();
    }
    int found = search(key, keyLength);
    return found >= 0 ? found : -found - 1;
  }

  Listing with(int position, byte[] entry) {
    Listing more =
        new Listing(Arrays.copyOf(heads, size() + 1), Arrays.copyOf(entries, size() + 1));
    System.arraycopy(heads, position, more.heads, position + 1, size() - position);
    System.arraycopy(entries, position, more.entries, position + 1, size() - position);
    more.heads[position] = Entries.head(entry);
    more.entries[position] = entry;
    return more;
  }

  Listing part(int from, int to) {
    return new Listing(Arrays.copyOfRange(heads, from, to), Arrays.copyOfRange(entries, from, to));
  }

  Listing followedBy(Listing next) {
    return new Listing(
        Longs.concat(heads, next.heads), ObjectArrays.concat(entries, next.entries, byte[].class));
  }
}
