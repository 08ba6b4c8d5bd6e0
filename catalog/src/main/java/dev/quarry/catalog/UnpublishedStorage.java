package dev.quarry.catalog;

import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Notes the storage that no stored table has, so that a restart drops what a killed server left:
 * that of temporary tables, and of indexes and tables that are being built.
 */
final class UnpublishedStorage {
  private UnpublishedStorage() {}

  /** To be called before anything is written to the storage. */
  static void note(Set<Integer> ids, Store store) {
    commitEach(
        ids,
        store,
        (id, transaction) -> {
          byte[] key = CatalogKeys.unpublished(id);
          transaction.put(key, key.length, key, 0);
          transaction.raiseCounter(CatalogKeys.lastStorageId(), id);
        });
  }

  /** Has the transaction's commit take the note away. */
  static void forget(int id, Transaction transaction) {
    byte[] key = CatalogKeys.unpublished(id);
    transaction.delete(key, key.length);
  }

  static void drop(Set<Integer> ids, Store store) {
    commitEach(
        ids,
        store,
        (id, transaction) -> {
          SchemaChange.dropStorage(id, transaction);
          forget(id, transaction);
        });
  }

  static void dropLeftovers(Store store) {
    Set<Integer> ids = new HashSet<>();
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (cursor.seek(CatalogKeys.UNPUBLISHED, false); cursor.next(); ) {
        ids.add(CatalogKeys.storageIdOf(cursor.key()));
      }
    }
    drop(ids, store);
  }

  /**
   * Nothing here need be durable before the commits that follow it are, so the sync is not awaited.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static void commitEach(
      Set<Integer> ids, Store store, BiConsumer<Integer, Transaction> change) {
    if (ids.isEmpty()) {
      return;
    }
    Transaction own = store.newTransaction();
    try {
      ids.forEach(id -> change.accept(id, own));
      own.commit();
    } finally {
      own.rollback();
    }
  }
}
