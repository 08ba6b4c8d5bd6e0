package dev.quarry.kv.buffer;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Keys;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Older writes to one space, in the blocks that {@link RunWriter} wrote. */
final class SpilledRun {
  private final SpillFile file;
  private final List<byte[]> firstKeys;
  private final List<SpillFile.Extent> extents;
  private final byte[] lastKey;
  private final KeyFilter filter;
  private final long firstNumber;

  /** Writes from this number on were rolled back. */
  private long limit = Long.MAX_VALUE;

  SpilledRun(
      SpillFile file,
      List<byte[]> firstKeys,
      List<SpillFile.Extent> extents,
      byte[] lastKey,
      KeyFilter filter,
      long firstNumber) {
    this.file = file;
    this.firstKeys = List.copyOf(firstKeys);
    this.extents = List.copyOf(extents);
    this.lastKey = lastKey;
    this.filter = filter;
    this.firstNumber = firstNumber;
  }

  int space() {
    return Keys.space(lastKey);
  }

  /** The first key of each block. */
  List<byte[]> firstKeys() {
    return firstKeys;
  }

  byte[] lastKey() {
    return lastKey;
  }

  boolean hasWritesBefore(long mark) {
    return firstNumber < mark;
  }

  void rollbackTo(long mark) {
    limit = Math.min(limit, mark);
  }

  boolean mayContain(long keyHash) {
    return filter.mayContain(keyHash);
  }

  boolean overlaps(Bytes low, Bytes high) {
    byte[] firstKey = firstKeys.get(0);
    return low.compareTo(lastKey, lastKey.length) <= 0
        && high.compareTo(firstKey, firstKey.length) > 0;
  }

  /** Scans a range that the run overlaps. The bounds are not copied. */
  EntryScan scan(Bytes low, Bytes high, boolean backward, long mark) {
    return new Scan(low, high, backward, Math.min(limit, mark));
  }

  private final class Scan extends EntryScan {
    private final Bytes low;
    private final Bytes high;
    private final boolean backward;
    private final long mark;
    private final Bytes data = new Bytes();
    private ByteBuffer block = ByteBuffer.allocate(0);
    private int nextBlock;

    /** For each key of the block to show: where its first record and its visible one start. */
    private int[] records = new int[64];

    private int count;
    private int shown;

    Scan(Bytes low, Bytes high, boolean backward, long mark) {
      this.low = low;
      this.high = high;
      this.backward = backward;
      this.mark = mark;
      int found =
          Collections.binarySearch(
              firstKeys, (backward ? high : low).toArray(), Arrays::compareUnsigned);
      nextBlock = found >= 0 ? found : Math.max(0, -found - 2);
    }

    @Override
    public boolean next() {
      while (shown == count) {
        if (nextBlock < 0 || nextBlock >= extents.size()) {
          return false;
        }
        loadBlock();
      }
      int index = 2 * (backward ? count - 1 - shown : shown);
      shown++;
      int first = records[index];
      int visible = records[index + 1];
      key.set(data.data(), first + RunWriter.HEADER_LENGTH, keyLength(first));
      setValue(
          data.data(),
          visible + RunWriter.HEADER_LENGTH + keyLength(visible),
          valueLength(visible));
      return true;
    }

    private void loadBlock() {
      int index = nextBlock;
      block = file.read(extents.get(index), data);
      byte[] lowest = firstKeys.get(index);
      byte[] ceiling = index + 1 < firstKeys.size() ? firstKeys.get(index + 1) : lastKey;
      boolean startsInside = low.compareTo(lowest, lowest.length) <= 0;
      boolean endsInside = high.compareTo(ceiling, ceiling.length) > 0;
      nextBlock = backward ? (startsInside ? index - 1 : -1) : (endsInside ? index + 1 : -1);
      count = 0;
      shown = 0;
      int wanted = -1;
      for (int at = 0; at < block.limit(); ) {
        if (keyLength(at) > 0) {
          boolean inside =
              (startsInside || compare(at, low) >= 0) && (endsInside || compare(at, high) < 0);
          wanted = inside ? at : -1;
        }
        if (wanted >= 0 && block.getLong(at) < mark) {
          if (2 * count == records.length) {
            records = Arrays.copyOf(records, records.length * 2);
          }
          records[2 * count] = wanted;
          records[2 * count++ + 1] = at;
          wanted = -1;
        }
        at += RunWriter.HEADER_LENGTH + keyLength(at) + Math.max(0, valueLength(at));
      }
    }

    private int compare(int record, Bytes bound) {
      int start = record + RunWriter.HEADER_LENGTH;
      return Keys.compare(data.data(), start, keyLength(record), bound.data(), bound.length());
    }

    private int keyLength(int record) {
      return block.getInt(record + RunWriter.KEY_LENGTH_AT);
    }

    private int valueLength(int record) {
      return block.getInt(record + RunWriter.VALUE_LENGTH_AT);
    }
  }
}
