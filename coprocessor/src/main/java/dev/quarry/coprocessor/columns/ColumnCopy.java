package dev.quarry.coprocessor.columns;

import dev.quarry.catalog.schema.Table;
import dev.quarry.coprocessor.columns.Saved.TableRecord;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Capability;
import dev.quarry.kv.CommitListener;
import dev.quarry.kv.Keys;
import dev.quarry.kv.Store;
import dev.quarry.types.memory.MemoryBudget;
import java.nio.file.Path;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** The copies of all tables of one store, within one memory budget. */
public final class ColumnCopy implements CommitListener {
  /** Small enough to share a modest table among the cores, and to rebuild in a moment. */
  public static final int DEFAULT_SEGMENT_ROWS = 32_768;

  final Store store;
  final MemoryBudget memory;
  final int segmentRows;
  final Shelf shelf;
  private final ConcurrentMap<Integer, TableCopy> bySpace = new ConcurrentHashMap<>();

  private final QuietTables quietTables = new QuietTables(this);

  private ColumnCopy(Store store, MemoryBudget memory, int segmentRows) {
    this.store = store;
    this.memory = memory;
    this.segmentRows = segmentRows;
    shelf = new Shelf(memory, new SegmentFiles(store));
  }

  /**
   * Takes up what was saved, and starts listening to the store's commits. If it cannot listen, no
   * scan may use the copy.
   */
  public static ColumnCopy attach(Store store, MemoryBudget memory, int segmentRows) {
    ColumnCopy copy = new ColumnCopy(store, memory, segmentRows);
    if (store.has(Capability.COMMIT_LISTENERS)) {
      store.addCommitListener(copy);
      copy.restore();
    }
    return copy;
  }

  private void restore() {
    Path directory = shelf.files.directory;
    if (directory != null) {
      for (TableRecord table : SavedCopy.take(store, directory, shelf.files)) {
        bySpace.put(table.getSpace(), new TableCopy(this, table));
      }
    }
  }

  /** Saves the copy for the next start, if it can. The store must still be open. */
  public void close() {
    Path directory = shelf.files.directory;
    if (directory != null && !bySpace.isEmpty()) {
      SavedCopy.write(store, directory, bySpace.values());
    }
    shelf.files.close();
  }

  /** A table's copy, which starts out with nothing built. */
  public TableCopy of(Table table) {
    int space = table.clusteredKey().storageId();
    TableCopy copy = bySpace.get(space);
    if (copy != null && copy.suits(table)) {
      return copy;
    }
    // Finding the regions may be slow, and commits must not wait for the map.
    TableCopy fresh = new TableCopy(this, table);
    TableCopy replaced = bySpace.put(space, fresh);
    if (replaced != null) {
      replaced.discard();
    }
    return fresh;
  }

  public QuietTables quietTables() {
    return quietTables;
  }

  /** Whether any scan has started on a copy of the table. */
  public boolean has(Table table) {
    return bySpace.containsKey(table.clusteredKey().storageId());
  }

  /** The memory that all segments take. */
  public long retainedBytes() {
    return memory.used();
  }

  /** Whether there is room to start on another segment, if need be after evicting idle ones. */
  boolean makeRoom() {
    if (shelf.files.canWrite()) {
      return true;
    }
    if (shelf.isFull()) {
      quietTables.forgetAll();
      long idleSince = Shelf.idleSince();
      bySpace.values().forEach(copy -> copy.evictUnusedSince(idleSince));
    }
    return !shelf.isFull();
  }

  @Override
  public void keyWritten(Bytes key) {
    int space = Keys.space(key.data());
    quietTables.forget(space);
    TableCopy copy = bySpace.isEmpty() ? null : bySpace.get(space);
    if (copy != null) {
      copy.note(key.toArray());
    }
  }

  @Override
  public void spaceWritten(int space) {
    quietTables.forget(space);
    TableCopy copy = bySpace.remove(space);
    if (copy != null) {
      copy.discard();
    }
  }
}
