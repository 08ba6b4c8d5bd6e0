package dev.quarry.rocks;

import com.google.common.collect.Comparators;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * Finds the damage to a log that RocksDB would take for a write torn by a crash, and answer by
 * dropping the commits that follow: a changed length or type in a record's header. It also knows a
 * torn write over {@linkplain LogPadding filler}, which RocksDB would take for damage.
 *
 * <pre>
 * log     blocks of 32 KB, which no record crosses
 * record  masked CRC-32C of type and data (4) | length of data (2) | type (1) | data
 * </pre>
 */
final class LogCheck {
  private static final int BLOCK_SIZE = 32 << 10;
  private static final int SECTOR_SIZE = 512;
  static final int HEADER_SIZE = 7;
  private static final int LENGTH_OFFSET = 4;
  private static final int TYPE_OFFSET = 6;

  private LogCheck() {}

  /** What a log is found to be. Of several findings, the last in this order counts. */
  enum State {
    /** RocksDB reads it, and drops a last record that was cut short. */
    READABLE,
    /** A crash has left a record of the last page with a sector that is still all filler. */
    TORN,
    /** A block before the last breaks off, which is for RocksDB to judge. */
    INTERRUPTED,
    DAMAGED
  }

  static State check(Path log) throws IOException {
    long size = Files.size(log);
    long lastPage = size - size % LogPadding.PAGE_SIZE;
    try (InputStream in = Files.newInputStream(log)) {
      State state = State.READABLE;
      for (long start = 0; start < size; start += BLOCK_SIZE) {
        ByteBuffer block =
            ByteBuffer.wrap(in.readNBytes(BLOCK_SIZE)).order(ByteOrder.LITTLE_ENDIAN);
        state = Comparators.max(state, check(block, (int) Math.min(BLOCK_SIZE, lastPage - start)));
      }
      return state;
    }
  }

  private static State check(ByteBuffer block, int lastPage) {
    State brokenOff = block.limit() < BLOCK_SIZE ? State.READABLE : State.INTERRUPTED;
    int at = 0;
    while (at + HEADER_SIZE <= block.limit()) {
      int checksum = block.getInt(at);
      int length = Short.toUnsignedInt(block.getShort(at + LENGTH_OFFSET));
      if (checksum == 0 && length == 0) {
        // Space that was allocated and never written.
        return brokenOff;
      }
      int end = at + HEADER_SIZE + length;
      if (end > block.limit()) {
        return isWholeRecord(block, at, checksum) ? State.DAMAGED : brokenOff;
      }
      CRC32C actual = new CRC32C();
      actual.update(block.slice(at + TYPE_OFFSET, length + 1));
      if (masked(actual) != checksum) {
        return hasUnwrittenSector(block, Math.max(at, lastPage), end)
                && !isWholeRecord(block, at, checksum)
            ? State.TORN
            : State.DAMAGED;
      }
      at = end;
    }
    return State.READABLE;
  }

  /** Whether some sector that these bytes lie in has only filler from the first of them on. */
  private static boolean hasUnwrittenSector(ByteBuffer block, int start, int end) {
    int from = start;
    while (from < end) {
      int to = Math.min(block.limit(), from - from % SECTOR_SIZE + SECTOR_SIZE);
      if (IntStream.range(from, to).allMatch(at -> block.get(at) == LogPadding.FILLER)) {
        return true;
      }
      from = to;
    }
    return false;
  }

  /**
   * A record that seems cut short is all there, under a wrong length, if some start of it has the
   * checksum.
   */
  private static boolean isWholeRecord(ByteBuffer block, int start, int checksum) {
    CRC32C actual = new CRC32C();
    for (int at = start + TYPE_OFFSET; at < block.limit(); at++) {
      actual.update(block.get(at));
      if (masked(actual) == checksum) {
        return true;
      }
    }
    return false;
  }

  private static int masked(CRC32C checksum) {
    return Integer.rotateRight((int) checksum.getValue(), 15) + 0xA282EAD8;
  }
}
