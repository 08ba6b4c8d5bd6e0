package dev.quarry.executor.write;

import dev.quarry.catalog.codec.IndexDecoder;
import dev.quarry.catalog.codec.IndexEncoder;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Keys;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Transaction;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a transaction's plain reads through indexes in step with the rows that it writes.
 *
 * <p>A write starts from the newest row, and touches only that row's index entries. If another
 * transaction has changed the row since the snapshot, the snapshot holds other entries, under which
 * the row would still show. So they are swapped for the newest row's, for this transaction's eyes.
 *
 * <p>The snapshot may also hold another row under a unique value that a written row has. Both must
 * show, so the other row's entry is moved aside, to the same key followed by its locator.
 */
final class SnapshotRepair {
  private final Table table;
  private final IndexEncoder[] indexes;
  private final @Nullable EntrySetWriter entrySets;
  private final boolean hasIndexes;
  private final Transaction transaction;
  private final Cursor snapshot;
  private final Entry seen = new Entry();
  private final Entry newest = new Entry();
  private final ByteBuilder otherRowKey = new ByteBuilder();
  private @Nullable RowReader snapshotRows;

  SnapshotRepair(
      Table table,
      IndexEncoder[] indexes,
      @Nullable EntrySetWriter entrySets,
      Transaction transaction) {
    this.entrySets = entrySets;
    hasIndexes = !table.secondaryIndexes().isEmpty();
    this.table = table;
    this.indexes = indexes;
    this.transaction = transaction;
    snapshot = transaction.openCursor(ReadMode.SNAPSHOT.seeingStatement());
  }

  /** Takes the newest row under a key that the transaction has locked. */
  void beforeChange(ByteBuilder rowKey, Vector[] newestRow, int row) {
    if (hasIndexes && transaction.hasStaleSnapshot()) {
      swapEntries(rowKey, newestRow, row);
    }
  }

  /**
   * The key is not locked yet, so even a snapshot that lacks no commit now may lack one by then.
   */
  void beforeInsert(ByteBuilder rowKey) {
    if (hasIndexes && transaction.hasLastingSnapshot()) {
      swapEntries(rowKey, null, 0);
    }
  }

  /**
   * To be called before a key of a unique index is given to a row. If it turns out to be a
   * duplicate, this is undone with the row.
   */
  void beforeTaking(IndexEncoder index, ByteBuilder key) {
    if (transaction.hasLastingSnapshot() && snapshot.get(key.data(), key.length())) {
      byte[] value = snapshot.value().toArray();
      new IndexDecoder(table, index.index(), List.of())
          .rowKey(snapshot.key(), snapshot.value(), otherRowKey);
      transaction.amendSnapshot(aside(key, otherRowKey), value);
      transaction.amendSnapshot(key.toBytes(), null);
    }
  }

  private static byte[] aside(ByteBuilder key, ByteBuilder rowKey) {
    return new ByteBuilder()
        .append(key.slice())
        .append(rowKey.data(), Keys.SPACE_LENGTH, rowKey.length())
        .toBytes();
  }

  private void swapEntries(ByteBuilder rowKey, Vector @Nullable [] newestRow, int row) {
    if (snapshotRows == null) {
      snapshotRows = new RowReader(table, snapshot);
    }
    Vector[] seenRow = snapshotRows.read(rowKey);
    if (entrySets != null) {
      entrySets.amendSnapshot(seenRow, newestRow, row, rowKey);
    }
    for (IndexEncoder index : indexes) {
      boolean unique =
          newestRow != null && index.encodeEntry(newestRow, row, rowKey, newest.key, newest.value);
      if (seenRow != null) {
        boolean movedAside =
            index.encodeEntry(seenRow, 0, rowKey, seen.key, seen.value) && !snapshotShows(seen);
        if (newestRow != null
            && !movedAside
            && Entry.equal(seen.key, newest.key)
            && Entry.equal(seen.value, newest.value)) {
          continue;
        }
        transaction.amendSnapshot(movedAside ? aside(seen.key, rowKey) : seen.key.toBytes(), null);
      }
      if (unique) {
        beforeTaking(index, newest.key);
      }
      if (newestRow != null) {
        transaction.amendSnapshot(newest.key.toBytes(), newest.value.toBytes());
      }
    }
  }

  private boolean snapshotShows(Entry entry) {
    return snapshot.get(entry.key.data(), entry.key.length())
        && Entry.equal(snapshot.value(), entry.value);
  }
}
