package dev.quarry.rocks;

import java.nio.file.Path;

/** The two things that the store asks of the disk itself. Tests override them to inject faults. */
class Disk {
  long freeBytes(Path directory) {
    return directory.toFile().getUsableSpace();
  }

  /**
   * Hands what commits have put in the log's buffer to the operating system, and with {@code sync}
   * on to the device.
   */
  void writeLog(Rocks rocks, boolean sync) {
    rocks.run(db -> db.flushWal(sync));
  }

  /** That of a store in memory. */
  static final class Absent extends Disk {
    @Override
    long freeBytes(Path directory) {
      return Long.MAX_VALUE;
    }

    @Override
    void writeLog(Rocks rocks, boolean sync) {}
  }
}
