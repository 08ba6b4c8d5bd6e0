package dev.quarry.rocks;

import java.nio.file.Path;

/** The two things that the store asks of the disk itself. Tests override them to inject faults. */
class Disk {
  long freeBytes(Path directory) {
    return directory.toFile().getUsableSpace();
  }

  /**
   * Hands the commits so far to the operating system, and with {@code sync} on to the device.
   * Returns whether there were any.
   */
  boolean writeLog(Rocks rocks, boolean sync) {
    return rocks.call(db -> rocks.writer.writeLog(db, sync));
  }

  /** That of a store in memory. */
  static final class Absent extends Disk {
    @Override
    long freeBytes(Path directory) {
      return Long.MAX_VALUE;
    }

    @Override
    boolean writeLog(Rocks rocks, boolean sync) {
      return true;
    }
  }
}
