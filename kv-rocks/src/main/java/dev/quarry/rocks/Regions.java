package dev.quarry.rocks;

import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rocksdb.Range;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;

/** Estimates sizes and split points from RocksDB's indexes, without reading any data. */
final class Regions {
  /** Each step halves the uncertainty of a split point. */
  private static final int MAX_STEPS = 96;

  /**
   * The bytes of a key, after those that all keys of the range share, that tell split points apart.
   */
  private static final int PRECISION = MAX_STEPS / Byte.SIZE;

  private static final long MIN_REGION_BYTES = 256 << 10;

  private final Rocks rocks;

  Regions(Rocks rocks) {
    this.rocks = rocks;
  }

  long size(byte[] low, byte[] high) {
    if (Arrays.compareUnsigned(low, high) >= 0) {
      return 0;
    }
    try (Slice start = new Slice(low);
        Slice limit = new Slice(high)) {
      List<Range> range = List.of(new Range(start, limit));
      return rocks
          .call(
              db ->
                  db.getApproximateSizes(
                      range,
                      SizeApproximationFlag.INCLUDE_FILES,
                      SizeApproximationFlag.INCLUDE_MEMTABLES))[0];
    }
  }

  List<KeyRange> split(KeyRange range, int count) {
    long total = size(range.low(), range.high());
    long parts = Math.min(count, total / MIN_REGION_BYTES);
    if (parts < 2) {
      return List.of(range);
    }
    byte[] first;
    byte[] last;
    try (Cursor cursor = new StoredCursor(rocks, null, () -> Access.BULK)) {
      cursor.seek(range, false);
      first = cursor.next() ? cursor.key().toArray() : range.low();
      cursor.seek(range, true);
      last = cursor.next() ? cursor.key().toArray() : first;
    }
    int length = Math.max(0, Arrays.mismatch(first, last)) + PRECISION;
    List<byte[]> cuts = new ArrayList<>();
    byte[] previous = first;
    for (int part = 1; part < parts; part++) {
      byte[] cut =
          search(range.low(), previous, last, length, total * part / parts, total / parts / 16);
      if (Arrays.compareUnsigned(cut, previous) > 0 && Arrays.compareUnsigned(cut, last) < 0) {
        cuts.add(cut);
        previous = cut;
      }
    }
    return range.splitAt(cuts);
  }

  /** Bisects between two keys, read as numbers, for one with about that many bytes below it. */
  private byte[] search(byte[] start, byte[] from, byte[] to, int length, long target, long slack) {
    BigInteger low = new BigInteger(1, Arrays.copyOf(from, length));
    BigInteger high = new BigInteger(1, Arrays.copyOf(to, length));
    byte[] key = from;
    for (int step = 0; step < MAX_STEPS; step++) {
      BigInteger middle = low.add(high).shiftRight(1);
      // The extra bit keeps leading zero bytes.
      key = Arrays.copyOfRange(middle.setBit(length * Byte.SIZE).toByteArray(), 1, length + 1);
      long excess = size(start, key) - target;
      if (Math.abs(excess) <= slack) {
        break;
      }
      if (excess < 0) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return key;
  }
}
