package dev.quarry.rocks.log;

import java.util.zip.CRC32C;

/**
 * How a log file carries its stream of bytes. A disk writes a sector whole or not at all, and no
 * frame crosses one. So a loss of power leaves only valid sectors, and an invalid one is damage.
 *
 * <pre>
 * sector  frames, then zeros
 * frame   CRC-32C of the rest (4) | lap (4) | whether all before it was synced (1) | length (2) | bytes
 * </pre>
 */
final class Frames {
  static final int SECTOR = 512;
  static final int HEADER = 11;
  static final int LAP_AT = 4;
  static final int FOLLOWS_SYNC_AT = 8;
  static final int LENGTH_AT = 9;

  private Frames() {}

  static int checksum(byte[] bytes, int frameStart, int frameEnd) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, frameStart + LAP_AT, frameEnd - frameStart - LAP_AT);
    return (int) checksum.getValue();
  }

  /** Whether another frame can start at an offset of a file. */
  static boolean hasRoomAt(long offset) {
    return roomAt(offset) > HEADER;
  }

  static int roomAt(long offset) {
    return SECTOR - (int) (offset % SECTOR);
  }
}
