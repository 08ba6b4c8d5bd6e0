package dev.quarry.rocks;

import dev.quarry.kv.StoreException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * Refuses writes while the disk is nearly full. RocksDB cannot take back a commit whose log write
 * has failed, and accepts no more until it is reopened; so commits are turned away while there is
 * still room for the log and for flushing the memtables.
 */
final class DiskReserve {
  private static final long CHECK_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final Disk disk;
  private final Path directory;
  private final long reservedBytes;

  /** By {@link System#nanoTime}: until when the last check that found room is trusted. */
  private volatile long trustedUntil = System.nanoTime();

  DiskReserve(Disk disk, Path directory, StoreLimits limits) {
    this.disk = disk;
    this.directory = directory;
    reservedBytes = Math.min(3 * limits.memtableBytes(), directory.toFile().getTotalSpace() / 4);
  }

  void check() {
    long now = System.nanoTime();
    if (now - trustedUntil < 0) {
      return;
    }
    if (disk.freeBytes(directory) < reservedBytes) {
      throw new StoreException(
          StoreException.Reason.DISK_FULL, "less than " + (reservedBytes >> 20) + " MB are free");
    }
    trustedUntil = now + CHECK_INTERVAL_NANOS;
  }
}
