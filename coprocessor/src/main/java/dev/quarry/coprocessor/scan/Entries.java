package dev.quarry.coprocessor.scan;

import dev.quarry.catalog.schema.Index;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.ReadMode;

/** Where a scan finds a table's entries: in a session's transaction, or in a region. */
public interface Entries {
  Cursor openCursor(ReadMode mode);

  /** Fails if the snapshot is older than the index. */
  void checkReadable(Index index);

  /** As {@link Transaction#hasAmendedSnapshot}. */
  boolean areAmended();

  /** Hears how many rows a scan has read, and may stop it by throwing. */
  void countRows(int rows);
}
