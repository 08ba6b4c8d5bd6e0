package dev.quarry.kv;

import java.time.Instant;
import java.util.function.LongSupplier;

/**
 * One finished backup in a directory, whose backups are numbered from 1.
 *
 * @param bytes of all its files, some of which it may share with earlier ones
 */
public record Backup(int number, Instant time, int files, long bytes) {
  /** Follows a backup that is being taken or checked. */
  public interface Watcher {
    /** Tells of a step that will take about so many bytes. Any thread may ask how far it is. */
    default void begin(String step, long bytes, LongSupplier bytesDone) {}

    /** Throws if the work is to stop. */
    default void checkCancelled() {}
  }
}
