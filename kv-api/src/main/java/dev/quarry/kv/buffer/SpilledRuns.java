package dev.quarry.kv.buffer;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What is done to many runs at once. */
final class SpilledRuns {
  /** Smaller parts would only make small files. */
  private static final int MIN_BLOCKS_PER_PART = 256;

  private static final int PARTS_PER_CORE = 4;

  private SpilledRuns() {}

  static List<KeyRange> partition(List<SpilledRun> runs, long maxBytesPerPart) {
    Map<Integer, List<byte[]>> blockKeys = new TreeMap<>();
    long blocks = 0;
    for (SpilledRun run : runs) {
      blockKeys.computeIfAbsent(run.space(), space -> new ArrayList<>()).addAll(run.firstKeys());
      blocks += run.firstKeys().size();
    }
    long share = blocks / ((long) PARTS_PER_CORE * Runtime.getRuntime().availableProcessors()) + 1;
    int blocksPerPart =
        (int)
            Math.min(
                Math.max(MIN_BLOCKS_PER_PART, share),
                Math.max(1, maxBytesPerPart / RunWriter.BLOCK_SIZE));
    List<KeyRange> parts = new ArrayList<>();
    blockKeys.forEach(
        (space, keys) -> {
          keys.sort(Arrays::compareUnsigned);
          List<byte[]> cuts = new ArrayList<>();
          for (int i = blocksPerPart; i < keys.size(); i += blocksPerPart) {
            cuts.add(keys.get(i));
          }
          parts.addAll(KeyRange.ofSpace(space).splitAt(cuts));
        });
    return parts;
  }

  static List<EntryScan> scan(List<SpilledRun> runs, KeyRange part) {
    Bytes low = new Bytes();
    Bytes high = new Bytes();
    low.set(part.low(), 0, part.low().length);
    high.set(part.high(), 0, part.high().length);
    return scan(runs, low, high, false, Long.MAX_VALUE);
  }

  static List<EntryScan> scan(
      List<SpilledRun> runs, Bytes low, Bytes high, boolean backward, long mark) {
    List<EntryScan> scans = new ArrayList<>();
    for (SpilledRun run : runs) {
      if (run.hasWritesBefore(mark) && run.overlaps(low, high)) {
        scans.add(run.scan(low, high, backward, mark));
      }
    }
    return scans;
  }
}
