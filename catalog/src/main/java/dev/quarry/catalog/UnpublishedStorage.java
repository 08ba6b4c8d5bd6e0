package dev.quarry.catalog;

import com.google.common.primitives.Longs;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Notes the storage that no stored table has, so that a restart or another node drops what a killed
 * server left: that of temporary tables, and of indexes and tables that are being built.
 */
final class UnpublishedStorage {
  private UnpublishedStorage() {}

  /** To be called before anything is written to the storage. */
  static void note(Set<Integer> ids, Store store) {
    Cluster cluster = store.cluster();
    byte[] node = cluster == null ? new byte[0] : Longs.toByteArray(cluster.node());
    commitEach(
        ids,
        store,
        (id, transaction) -> {
          byte[] key = CatalogKeys.unpublished(id);
          transaction.put(key, key.length, node, node.length);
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
    Cluster cluster = store.cluster();
    Map<Integer, Long> nodes = nodesByStorage(store);
    if (cluster != null && !nodes.isEmpty()) {
      Set<Long> gone =
          nodes.values().stream()
              .distinct()
              .filter(node -> !cluster.isMember(node))
              .collect(Collectors.toSet());
      // A node may have published its storage between the first reading and its end.
      nodes = nodesByStorage(store);
      nodes.values().retainAll(gone);
    }
    drop(nodes.keySet(), store);
  }

  private static Map<Integer, Long> nodesByStorage(Store store) {
    Map<Integer, Long> nodes = new TreeMap<>();
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (cursor.seek(CatalogKeys.UNPUBLISHED, false); cursor.next(); ) {
        nodes.put(
            CatalogKeys.storageIdOf(cursor.key()),
            cursor.value().length() == 0 ? 0 : Longs.fromByteArray(cursor.value().data()));
      }
    }
    return nodes;
  }

  /**
   * Nothing here need be durable before the commits that follow it are, so the sync is not awaited.
   */
  private static void commitEach(
      Set<Integer> ids, Store store, BiConsumer<Integer, Transaction> change) {
    if (ids.isEmpty()) {
      return;
    }
    Transaction own = store.newTransaction();
    try {
      ids.forEach(id -> change.accept(id, own));
      StoreException.throwIfFailed(own.commit());
    } finally {
      own.rollback();
    }
  }
}
