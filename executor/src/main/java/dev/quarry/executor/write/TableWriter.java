package dev.quarry.executor.write;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.codec.IndexEncoder;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Transaction;
import dev.quarry.planner.physical.TableRules;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of one table together with their index entries, and enforces its foreign keys.
 * Rows are given as the table's {@linkplain Table#storedColumns stored columns}.
 *
 * <p>A method that meets a duplicate returns the index that has it, and may have written part of
 * the row: the caller undoes that.
 */
final class TableWriter {
  static final ReadMode NEWEST = ReadMode.FOR_UPDATE.seeingStatement();

  private final Table table;
  private final Transaction transaction;
  private final RowEncoder rows;
  private final IndexEncoder clustered;
  private final IndexEncoder[] indexes;
  private final SnapshotRepair repair;

  /** Null if the table has no partitions. */
  private final @Nullable PartitionRouter router;

  /** Null if all its indexes are ordinary. */
  private final @Nullable EntrySetWriter entrySets;

  /** Null if the table has none, and none points to it. */
  private final @Nullable ForeignKeys foreignKeys;

  private final Entry oldRow = new Entry();
  private final Entry newRow = new Entry();
  private final Entry oldEntry = new Entry();
  private final Entry newEntry = new Entry();
  private @Nullable RowReader reader;
  private LockMode duplicateLock = LockMode.SHARED;

  /**
   * @param cause the foreign keys whose cascade writes this table, if the statement does not itself
   */
  TableWriter(Table table, WriteTarget target, @Nullable ForeignKeys cause, WriteContext context) {
    this.table = table;
    transaction = context.session.transaction();
    TableRules rules = target.rulesOf(table);
    foreignKeys =
        rules.parents().isEmpty() && rules.children().isEmpty()
            ? null
            : new ForeignKeys(table, target, cause, context);
    router = PartitionRouter.of(rules);
    rows = new RowEncoder(table);
    clustered = new IndexEncoder(table, table.clusteredKey());
    indexes =
        table.ordinaryIndexes().stream()
            .skip(1)
            .map(index -> new IndexEncoder(table, index))
            .toArray(IndexEncoder[]::new);
    entrySets = EntrySetWriter.of(table, transaction);
    repair = new SnapshotRepair(table, indexes, entrySets, transaction);
  }

  /**
   * For a statement that goes on to change the duplicates that it meets: two that shared the lock
   * would deadlock.
   */
  void lockDuplicatesExclusively() {
    duplicateLock = LockMode.EXCLUSIVE;
  }

  private boolean addRow(boolean isNew) {
    if (isNew) {
      repair.beforeInsert(newRow.key);
    }
    return newRow.add(transaction, isNew, duplicateLock);
  }

  private boolean addEntry(IndexEncoder index, boolean unique) {
    if (unique) {
      repair.beforeTaking(index, newEntry.key);
    }
    return newEntry.add(transaction, unique, duplicateLock);
  }

  private void beforeAdding(int index, Vector[] columns, int row) {
    if (foreignKeys != null) {
      foreignKeys.beforeAdding(index, columns, row);
    }
  }

  private void afterDeleting(int index, Vector[] columns, int row) {
    if (foreignKeys != null) {
      foreignKeys.afterDeleting(index, columns, row);
    }
  }

  private void encode(Vector[] columns, int row, Entry target) {
    if (router != null) {
      router.place(columns, row);
    }
    clustered.encodeParts(columns, row, target.key);
    rows.encode(columns, row, target.value.clear());
  }

  @Nullable Index insert(Vector[] columns, int row) {
    encode(columns, row, newRow);
    beforeAdding(0, columns, row);
    if (!addRow(true)) {
      return table.clusteredKey();
    }
    for (int i = 0; i < indexes.length; i++) {
      IndexEncoder index = indexes[i];
      beforeAdding(i + 1, columns, row);
      boolean unique = index.encodeEntry(columns, row, newRow.key, newEntry.key, newEntry.value);
      if (!addEntry(index, unique)) {
        return index.index();
      }
    }
    return entrySets == null
        ? null
        : entrySets.write(null, newRow.key, columns, newRow.key, row, duplicateLock);
  }

  /** Deletes a row that the transaction has locked. */
  void delete(Vector[] columns, int row) {
    clustered.encodeParts(columns, row, oldRow.key);
    repair.beforeChange(oldRow.key, columns, row);
    oldRow.delete(transaction);
    if (entrySets != null) {
      entrySets.write(columns, oldRow.key, null, oldRow.key, row, duplicateLock);
    }
    afterDeleting(0, columns, row);
    for (int i = 0; i < indexes.length; i++) {
      indexes[i].encodeEntry(columns, row, oldRow.key, oldEntry.key, oldEntry.value);
      oldEntry.delete(transaction);
      afterDeleting(i + 1, columns, row);
    }
  }

  /** Whether two rows differ in any byte. */
  boolean differ(Vector[] left, int leftRow, Vector[] right, int rightRow) {
    rows.encode(left, leftRow, oldRow.value.clear());
    rows.encode(right, rightRow, newRow.value.clear());
    return !Entry.equal(oldRow.value, newRow.value);
  }

  /** Changes a row that the transaction has locked, touching only the entries that change. */
  @Nullable Index update(Vector[] before, Vector[] after, int row) {
    clustered.encodeParts(before, row, oldRow.key);
    encode(after, row, newRow);
    repair.beforeChange(oldRow.key, before, row);
    boolean moves = !Entry.equal(oldRow.key, newRow.key);
    if (moves) {
      oldRow.delete(transaction);
      beforeAdding(0, after, row);
    }
    if (!addRow(moves)) {
      return table.clusteredKey();
    }
    boolean keepsKey = !moves && clustered.sharesParts(before, after);
    for (int i = 0; i < indexes.length; i++) {
      IndexEncoder index = indexes[i];
      if (keepsKey && index.sharesParts(before, after)) {
        continue;
      }
      index.encodeEntry(before, row, oldRow.key, oldEntry.key, oldEntry.value);
      boolean unique = index.encodeEntry(after, row, newRow.key, newEntry.key, newEntry.value);
      if (!Entry.equal(oldEntry.key, newEntry.key)) {
        oldEntry.delete(transaction);
        beforeAdding(i + 1, after, row);
        if (!addEntry(index, unique)) {
          return index.index();
        }
      } else if (!Entry.equal(oldEntry.value, newEntry.value)) {
        addEntry(index, false);
      }
    }
    Index violated =
        entrySets == null
            ? null
            : entrySets.write(before, oldRow.key, after, newRow.key, row, duplicateLock);
    if (violated == null && foreignKeys != null) {
      foreignKeys.afterUpdating(before, after, row);
    }
    return violated;
  }

  /**
   * A row's key, valid until the next call; or null for the NULLs that an outer join gives in place
   * of a row.
   */
  @Nullable ByteBuilder keyOf(Vector[] columns, int row) {
    return clustered.encodeParts(columns, row, oldRow.key) ? oldRow.key : null;
  }

  /**
   * The row that has the same key, as the statement has left it, if there is one. It is row 0 of
   * the result.
   */
  Vector @Nullable [] reread(Vector[] columns, int row) {
    ByteBuilder key = keyOf(columns, row);
    return key == null ? null : reader().read(key);
  }

  private RowReader reader() {
    if (reader == null) {
      reader = new RowReader(table, transaction.openCursor(NEWEST));
    }
    return reader;
  }

  /**
   * Locks and reads the row that has the same values in a unique index. It is row 0 of the result.
   */
  Vector[] readRival(Index index, Vector[] columns, int row) {

    if (index.isClustered()) {
      clustered.encodeParts(columns, row, oldRow.key);
    } else if (!index.isOrdinary()) {
      reader().locate(index, requireNonNull(entrySets).takenKey(), oldRow.key);
    } else {
      indexes[table.ordinaryIndexes().indexOf(index) - 1].encodeParts(columns, row, oldEntry.key);
      reader().locate(index, oldEntry.key, oldRow.key);
    }
    return requireNonNull(reader().read(oldRow.key), "a locked duplicate has vanished");
  }
}
