package dev.quarry.rocks.log;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * For the upgrade from format 2. Finds the damage to its log that RocksDB would take for a write
 * torn by a crash, and answer by dropping the commits that follow: a changed length or type in a
 * record's header.
 *
 * <pre>
 * log     blocks of 32 KB, which no record crosses
 * record  masked CRC-32C of type and data (4) | length of data (2) | type (1) | data
 * </pre>
 */
public final class RocksLogCheck {
  private static final int BLOCK_SIZE = 32 << 10;
  private static final int HEADER_SIZE = 7;
  private static final int LENGTH_OFFSET = 4;
  private static final int TYPE_OFFSET = 6;

  private RocksLogCheck() {}

  /** Throws for the first log in a directory that is damaged. */
  public static void check(Path directory) throws IOException {
    try (DirectoryStream<Path> logs = Files.newDirectoryStream(directory, "*.log")) {
      for (Path log : logs) {
        try (InputStream in = Files.newInputStream(log)) {
          for (byte[] block = in.readNBytes(BLOCK_SIZE);
              block.length > 0;
              block = in.readNBytes(BLOCK_SIZE)) {
            if (isDamaged(ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN))) {
              throw new DamagedLogException(log);
            }
          }
        }
      }
    }
  }

  private static boolean isDamaged(ByteBuffer block) {
    int at = 0;
    while (at + HEADER_SIZE <= block.limit()) {
      int checksum = block.getInt(at);
      int length = Short.toUnsignedInt(block.getShort(at + LENGTH_OFFSET));
      if (checksum == 0 && length == 0) {
        // Space that was allocated and never written.
        return false;
      }
      int end = at + HEADER_SIZE + length;
      if (end > block.limit()) {
        return isWholeRecord(block, at, checksum);
      }
      CRC32C actual = new CRC32C();
      actual.update(block.slice(at + TYPE_OFFSET, length + 1));
      if (masked(actual) != checksum) {
        return true;
      }
      at = end;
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
