package dev.quarry.kv.buffer;

import dev.quarry.kv.KeyRange;
import java.util.List;

/** Entries on the disk, which can be read in order by several threads at once. */
public interface SpilledEntries {
  /**
   * Cuts all entries into ascending parts, each within one space, that are small enough to keep the
   * cores busy.
   */
  List<KeyRange> partition(long maxBytesPerPart);

  /** Scans one of the parts. */
  EntryScan scanSpilled(KeyRange part);
}
