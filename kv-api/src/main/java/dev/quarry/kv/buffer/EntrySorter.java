package dev.quarry.kv.buffer;

import dev.quarry.kv.BulkLoad;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.RepeatedKeyException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts more entries than fit in memory: each lane spills sorted runs, and scans merge them. */
public final class EntrySorter implements SpilledEntries, AutoCloseable {
  private final Path spillDirectory;
  private final long memoryPerLane;
  private final Runnable beforeSpilling;
  private final List<SpillFile> files = new ArrayList<>();
  private final List<SpilledRun> runs = new ArrayList<>();
  private long bytes;

  /**
   * A sorter with no entries.
   *
   * @param beforeSpilling may refuse, by throwing
   */
  public EntrySorter(Path spillDirectory, long memoryPerLane, Runnable beforeSpilling) {
    this.spillDirectory = spillDirectory;
    this.memoryPerLane = memoryPerLane;
    this.beforeSpilling = beforeSpilling;
  }

  private final class Lane implements BulkLoad.Lane {
    private final UnsortedRun memory = new UnsortedRun();
    private @Nullable SpillFile file;

    @Override
    public void add(byte[] key, int keyLength, byte[] value, int valueLength) {
      memory.add(key, keyLength, value, valueLength);
      if (memory.isFull(memoryPerLane)) {
        spill();
      }
    }

    @Override
    public void finish() {
      if (memory.bytesUsed() > 0) {
        spill();
      }
    }

    private void spill() {
      beforeSpilling.run();
      if (file == null) {
        file = newFile();
      }
      long size = memory.bytesUsed();
      RunWriter writer = new RunWriter(file, 0, 0);
      memory.drainTo(writer);
      keep(writer.finish(), size);
    }
  }

  public BulkLoad.Lane newLane() {
    return new Lane();
  }

  private synchronized SpillFile newFile() {
    SpillFile file = new SpillFile(spillDirectory);
    files.add(file);
    return file;
  }

  private synchronized void keep(List<SpilledRun> spilled, long size) {
    runs.addAll(spilled);
    bytes += size;
  }

  /** Roughly the size of all entries. */
  public synchronized long bytes() {
    return bytes;
  }

  @Override
  public synchronized List<KeyRange> partition(long maxBytesPerPart) {
    return SpilledRuns.partition(runs, maxBytesPerPart);
  }

  /** The scan throws {@link RepeatedKeyException} when it meets a key for the second time. */
  @Override
  public EntryScan scanSpilled(KeyRange part) {
    EntryScan all = MergedScan.keepingRepeats(SpilledRuns.scan(runs, part));
    return new EntryScan() {
      @Override
      public boolean next() {
        if (!all.next()) {
          return false;
        }
        if (all.key.compareTo(key) == 0) {
          throw new RepeatedKeyException(key);
        }
        key.set(all.key);
        value = all.value;
        return true;
      }
    };
  }

  @Override
  public synchronized void close() {
    files.forEach(SpillFile::close);
  }
}
