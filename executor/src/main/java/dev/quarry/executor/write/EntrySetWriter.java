package dev.quarry.executor.write;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.codec.EntrySet;
import dev.quarry.catalog.codec.EntrySetEncoder;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.Transaction;
import dev.quarry.types.Lists;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps up the indexes of a table in which a row has a set of entries. */
final class EntrySetWriter {
  private final List<EntrySetEncoder> indexes;

  /** For each index, encodes the columns that it reads. */
  private final List<RowEncoder> sources;

  private final ByteBuilder oldSource = new ByteBuilder();
  private final ByteBuilder newSource = new ByteBuilder();
  private final Transaction transaction;
  private final EntrySet before = new EntrySet();
  private final EntrySet after = new EntrySet();
  private @Nullable ByteBuilder taken;

  /** Null if the table has no such index. */
  static @Nullable EntrySetWriter of(Table table, Transaction transaction) {
    return table.ordinaryIndexes().size() == table.indexes().size()
        ? null
        : new EntrySetWriter(table, transaction);
  }

  private EntrySetWriter(Table table, Transaction transaction) {
    this.transaction = transaction;
    indexes = EntrySetEncoder.of(table, table.indexes());
    sources =
        Lists.map(
            indexes,
            index ->
                new RowEncoder(
                    index.index().columns().stream().mapToInt(table::position).toArray()));
  }

  /**
   * Takes a row from one version to the next. Null columns say that it does not exist in that one.
   * Returns the index in which it has met a duplicate, if any, and locks that in the given mode.
   */
  @Nullable Index write(
      Vector @Nullable [] oldRow,
      ByteBuilder oldKey,
      Vector @Nullable [] newRow,
      ByteBuilder newKey,
      int row,
      LockMode duplicateLock) {
    boolean stays = oldRow != null && newRow != null && Entry.equal(oldKey, newKey);
    taken = null;
    for (int i = 0; i < indexes.size(); i++) {
      if (stays
          && isUnchanged(sources.get(i), requireNonNull(oldRow), requireNonNull(newRow), row)) {
        continue;
      }
      EntrySetEncoder index = indexes.get(i);
      fill(before, index, oldRow, row, oldKey);
      if (!stays) {
        // An exclusive key that the row keeps must not be met as another row's.
        before.forEachDifference(after.clear(), this::delete, unused -> {});
        before.clear();
      }
      before.forEachDifference(
          fill(after, index, newRow, row, newKey),
          this::delete,
          entry -> add(index, entry, duplicateLock));
      if (taken != null) {
        return index.index();
      }
    }
    return null;
  }

  private boolean isUnchanged(RowEncoder source, Vector[] oldRow, Vector[] newRow, int row) {
    source.encode(oldRow, row, oldSource.clear());
    source.encode(newRow, row, newSource.clear());
    return Entry.equal(oldSource, newSource);
  }

  /** The key that the last write found taken. */
  ByteBuilder takenKey() {
    return requireNonNull(taken);
  }

  /**
   * Does for these indexes what {@link SnapshotRepair} describes. The row that was seen is row 0.
   */
  void amendSnapshot(
      Vector @Nullable [] seen, Vector @Nullable [] newest, int row, ByteBuilder key) {
    for (EntrySetEncoder index : indexes) {
      fill(before, index, seen, 0, key)
          .forEachDifference(
              fill(after, index, newest, row, key),
              entry -> transaction.amendSnapshot(entry.key().toBytes(), null),
              entry -> transaction.amendSnapshot(entry.key().toBytes(), entry.value().toBytes()));
    }
  }

  private static EntrySet fill(
      EntrySet entries,
      EntrySetEncoder index,
      Vector @Nullable [] columns,
      int row,
      ByteBuilder key) {
    return columns == null ? entries.clear() : entries.fill(index, columns, row, key);
  }

  private void delete(EntrySet.Entry entry) {
    transaction.delete(entry.key().data(), entry.key().length());
  }

  private void add(EntrySetEncoder index, EntrySet.Entry entry, LockMode duplicateLock) {
    if (taken == null
        && !Entry.add(
            transaction, entry.key(), entry.value(), index.isExclusive(entry), duplicateLock)) {
      taken = new ByteBuilder().append(entry.key().slice());
    }
  }
}
