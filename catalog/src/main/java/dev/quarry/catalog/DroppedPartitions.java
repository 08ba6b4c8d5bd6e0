package dev.quarry.catalog;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Deletes the entries of the partitions that a table no longer has. */
final class DroppedPartitions {
  private DroppedPartitions() {}

  /**
   * Has the commit drop what one version of a table has and the next, in the same storage, lacks.
   * Returns whether there is any such partition.
   */
  static boolean drop(Table old, Table table, Transaction transaction) {
    BitSet ids = lostIds(old, table);
    ranges(table, ids).forEach(transaction::drop);
    return !ids.isEmpty();
  }

  /** Whether new partitions have taken the place of others, and so perhaps their rows. */
  static boolean areReplaced(Table old, Table table) {
    return old.partitioning() != null
        && table.partitioning() != null
        && table.partitioning().lastId() > old.partitioning().lastId()
        && !lostIds(old, table).isEmpty();
  }

  private static BitSet lostIds(Table old, Table table) {
    BitSet ids = idsOf(old);
    ids.andNot(idsOf(table));
    return ids;
  }

  /**
   * A large commit stores its writes before it drops anything, and may have been killed between.
   */
  static void dropLeftovers(Iterable<Table> tables, Store store) {
    Transaction transaction = store.newTransaction();
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (Table table : tables) {
        if (table.partitioning() != null) {
          BitSet ids = idsOf(table);
          ids.flip(1, table.partitioning().lastId() + 1);
          ranges(table, ids).stream()
              .filter(range -> !cursor.isEmpty(range))
              .forEach(transaction::drop);
        }
      }
      transaction.commitAndWait();
    } finally {
      transaction.rollback();
    }
  }

  private static BitSet idsOf(Table table) {
    BitSet ids = new BitSet();
    if (table.partitioning() != null) {
      table.partitioning().partitions().forEach(partition -> ids.set(partition.id()));
    }
    return ids;
  }

  private static List<KeyRange> ranges(Table table, BitSet ids) {
    List<KeyRange> ranges = new ArrayList<>();
    for (int first = ids.nextSetBit(0);
        first >= 0;
        first = ids.nextSetBit(ids.nextClearBit(first))) {
      for (Index index : table.indexes()) {
        ranges.add(KeyCodec.range(index, first, ids.nextClearBit(first) - 1));
      }
    }
    return ranges;
  }
}
