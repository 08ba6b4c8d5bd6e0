package dev.quarry.rocks.cache;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Keys;
import dev.quarry.kv.WouldBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A page that is being read from the store, outside the lock. Writes that come meanwhile cut it
 * short.
 */
public final class PageLoad {
  private static final int MAX_ENTRIES = 64;
  private static final int MAX_BYTES = 32 << 10;

  final byte[] low;
  private final List<byte[]> entries = new ArrayList<>();

  /** Where reading is to stop, and then where it has. */
  private byte[] high;

  /** The lowest key of the range that has been written. */
  private byte[] firstWritten;

  /** Whether it has been made a part of the page above. */
  boolean joined;

  PageLoad(byte[] low, byte[] high) {
    this.low = low;
    this.high = high;
    firstWritten = high;
  }

  /**
   * Reads the first entries of the range, through a cursor on the newest state, as far as that gets
   * without blocking.
   */
  public void readFrom(Cursor newest) {
    try {
      readAll(newest);
    } catch (WouldBlock tooCostly) {
      if (entries.isEmpty()) {
        throw tooCostly;
      }
      byte[] last = Entries.key(entries.get(entries.size() - 1));
      high = Keys.successor(last, last.length);
    }
  }

  private void readAll(Cursor newest) {
    long bytes = 0;
    for (newest.seek(low, low.length, high, high.length, false); newest.next(); ) {
      if (entries.size() == MAX_ENTRIES || bytes > MAX_BYTES) {
        high = newest.key().toArray();
        return;
      }
      entries.add(Entries.of(0, Entries.Kind.VALUE, newest.key(), newest.value()));
      bytes += newest.value().length();
    }
  }

  /** Whether it began at a key that is not there, a little below another page. */
  public boolean hasGrownDownward() {
    return joined && (entries.isEmpty() || !Arrays.equals(Entries.key(entries.get(0)), low));
  }

  void noteWrite(Bytes key) {
    if (key.compareTo(low, low.length) >= 0
        && key.compareTo(firstWritten, firstWritten.length) < 0) {
      firstWritten = key.toArray();
    }
  }

  void noteWriteEverywhere() {
    firstWritten = low;
  }

  byte[] validEnd() {
    return Arrays.compareUnsigned(firstWritten, high) < 0 ? firstWritten : high;
  }

  Listing entriesBelow(byte[] key) {
    Listing all = Listing.of(entries.toArray(new byte[0][]));
    return all.part(0, all.countBelow(key, key.length));
  }
}
