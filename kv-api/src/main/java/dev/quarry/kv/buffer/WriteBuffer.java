package dev.quarry.kv.buffer;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The writes of one transaction: the newest in memory, and older ones spilled to a file in sorted
 * runs. One thread writes; others may read at the same time, through {@link #get} and {@link
 * BufferScan}.
 */
public final class WriteBuffer implements SpilledEntries {
  private static final byte[] NO_BYTES = {};

  private final Path spillDirectory;
  private final long memoryLimit;
  private final MemoryRun memory = new MemoryRun();
  private final MemoryRun.Scan wholeMemory = memory.new Scan();

  /** Oldest first. */
  private final List<SpilledRun> runs = new ArrayList<>();

  /** By space. Lets a load in key order check for duplicates without looking at any run. */
  private final Map<Integer, byte[]> highestSpilledKeys = new HashMap<>();

  private @Nullable SpillFile file;

  /** The number of the first write in memory. */
  private long memoryStart;

  /** Changes when open scans lose their place. */
  private int generation;

  public WriteBuffer(Path spillDirectory, long memoryLimit) {
    this.spillDirectory = spillDirectory;
    this.memoryLimit = memoryLimit;
  }

  /** The number of writes so far. Only for the writing thread. */
  public long mark() {
    return memoryStart + memory.versionCount();
  }

  /** Whether the next write will go to the disk first. */
  public boolean isMemoryFull() {
    return memory.bytesUsed() >= memoryLimit;
  }

  public long memoryUsed() {
    return memory.bytesUsed();
  }

  public boolean hasSpilled() {
    return !runs.isEmpty();
  }

  public synchronized void put(byte[] key, int keyLength, byte[] value, int valueLength) {
    if (isMemoryFull()) {
      spill();
    }
    memory.write(key, keyLength, value, valueLength);
  }

  public void delete(byte[] key, int keyLength) {
    put(key, keyLength, NO_BYTES, EntryScan.DELETION);
  }

  private void spill() {
    if (file == null) {
      file = new SpillFile(spillDirectory);
    }
    RunWriter writer = new RunWriter(file, memoryStart, memory.versionCount());
    memory.writeTo(writer, memoryStart);
    for (SpilledRun run : writer.finish()) {
      runs.add(run);
      highestSpilledKeys.merge(
          run.space(), run.lastKey(), BinaryOperator.maxBy(Arrays::compareUnsigned));
    }
    memoryStart = mark();
    memory.clear();
    generation++;
  }

  /** Finds the newest write to a key before a mark, and copies its value if it has one. */
  public synchronized Lookup get(byte[] key, int keyLength, long mark, Bytes value) {
    Lookup inMemory = memory.get(key, keyLength, mark - memoryStart, value);
    if (inMemory != Lookup.UNWRITTEN || runs.isEmpty()) {
      return inMemory;
    }
    byte[] highest = highestSpilledKeys.get(Keys.space(key));
    if (highest == null || Keys.compare(key, keyLength, highest, highest.length) > 0) {
      return Lookup.UNWRITTEN;
    }
    long hash = KeyFilter.hash(key, keyLength);
    Bytes low = new Bytes();
    Bytes high = new Bytes();
    low.set(key, 0, keyLength);
    high.setToSuccessor(low);
    for (int i = runs.size() - 1; i >= 0; i--) {
      SpilledRun run = runs.get(i);
      if (run.hasWritesBefore(mark) && run.mayContain(hash) && run.overlaps(low, high)) {
        EntryScan scan = run.scan(low, high, false, mark);
        if (scan.next()) {
          value.set(scan.value);
          return scan.deletion ? Lookup.DELETED : Lookup.FOUND;
        }
      }
    }
    return Lookup.UNWRITTEN;
  }

  /** As {@link #get} with no mark. Only for the writing thread, which mostly needs no lock. */
  public Lookup getNewest(byte[] key, int keyLength, Bytes value) {
    return runs.isEmpty() && memory.isBelow(key, keyLength)
        ? Lookup.UNWRITTEN
        : get(key, keyLength, Long.MAX_VALUE, value);
  }

  /** Forgets the writes from a mark on. */
  public synchronized void rollbackTo(long mark) {
    if (mark >= mark()) {
      return;
    }
    generation++;
    if (mark > memoryStart) {
      memory.truncate((int) (mark - memoryStart));
      return;
    }
    memory.clearAndShrink();
    memoryStart = mark;
    runs.removeIf(run -> !run.hasWritesBefore(mark));
    for (SpilledRun run : runs) {
      run.rollbackTo(mark);
    }
    SpillFile unused = file;
    if (runs.isEmpty() && unused != null) {
      highestSpilledKeys.clear();
      file = null;
      unused.close();
    }
  }

  /** Scans all writes of a buffer that has not spilled. There is one such scan at a time. */
  public EntryScan scanMemory() {
    return wholeMemory.seekAll();
  }

  /** Spills what is left in memory first. */
  @Override
  public synchronized List<KeyRange> partition(long maxBytesPerPart) {
    spill();
    memory.clearAndShrink();
    return SpilledRuns.partition(runs, maxBytesPerPart);
  }

  @Override
  public EntryScan scanSpilled(KeyRange part) {
    return MergedScan.newestOf(SpilledRuns.scan(runs, part), false);
  }

  /** A reusable scan of a range as of a mark, which keeps its place while more is written. */
  public final class BufferScan extends EntryScan {
    private final MemoryRun.Scan memoryScan = memory.new Scan();
    private final Bytes low = new Bytes();
    private final Bytes high = new Bytes();
    private boolean backward;
    private long mark;
    private @Nullable EntryScan source;
    private int sourceGeneration;
    private boolean started;

    public void seek(
        byte[] lowKey,
        int lowLength,
        byte[] highKey,
        int highLength,
        boolean isBackward,
        long asOf) {
      low.set(lowKey, 0, lowLength);
      high.set(highKey, 0, highLength);
      backward = isBackward;
      mark = asOf;
      source = null;
      started = false;
    }

    @Override
    public boolean next() {
      synchronized (WriteBuffer.this) {
        if (source == null || sourceGeneration != generation) {
          source = openRest();
          sourceGeneration = generation;
        }
        if (!source.next()) {
          return false;
        }
        show(source);
        started = true;
        return true;
      }
    }

    private EntryScan openRest() {
      if (started && backward) {
        high.set(key);
      } else if (started) {
        low.setToSuccessor(key);
      }
      memoryScan.seek(low, high, backward, mark - memoryStart);
      if (runs.isEmpty()) {
        return memoryScan;
      }
      List<EntryScan> scans = SpilledRuns.scan(runs, low, high, backward, mark);
      scans.add(memoryScan);
      return MergedScan.newestOf(scans, backward);
    }
  }
}
