package dev.quarry.executor.write;

import dev.quarry.catalog.codec.IndexEncoder;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Transaction;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a transaction's plain reads through indexes in step with the rows that it writes.
 *
 * <p>A write starts from the newest row, and touches only that row's index entries. If another
 * transaction has changed the row since the snapshot, the snapshot holds other entries, under which
 * the row would still show. So they are swapped for the newest row's, for this transaction's eyes.
 */
final class SnapshotRepair {
  private final Table table;
  private final IndexEncoder[] indexes;
  private final Transaction transaction;
  private final Entry seen = new Entry();
  private final Entry newest = new Entry();
  private @Nullable RowReader snapshot;

  SnapshotRepair(Table table, IndexEncoder[] indexes, Transaction transaction) {
    this.table = table;
    this.indexes = indexes;
    this.transaction = transaction;
  }

  /** Takes the newest row under a key, or null if there is none. */
  void beforeWrite(ByteBuilder rowKey, Vector @Nullable [] newestRow, int row) {
    if (indexes.length == 0 || !transaction.hasStaleSnapshot()) {
      return;
    }
    if (snapshot == null) {
      snapshot = new RowReader(table, transaction.openCursor(ReadMode.SNAPSHOT.seeingStatement()));
    }
    Vector[] seenRow = snapshot.read(rowKey);
    for (IndexEncoder index : indexes) {
      if (newestRow != null) {
        index.encodeEntry(newestRow, row, rowKey, newest.key, newest.value);
      }
      if (seenRow != null) {
        index.encodeEntry(seenRow, 0, rowKey, seen.key, seen.value);
        if (newestRow != null
            && Entry.equal(seen.key, newest.key)
            && Entry.equal(seen.value, newest.value)) {
          continue;
        }
        // A unique key may have been given to another row by an earlier repair.
        if (snapshot.finds(seen)) {
          transaction.amendSnapshot(seen.key.toBytes(), null);
        }
      }
      if (newestRow != null) {
        transaction.amendSnapshot(newest.key.toBytes(), newest.value.toBytes());
      }
    }
  }
}
