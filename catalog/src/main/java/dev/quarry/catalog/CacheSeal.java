package dev.quarry.catalog;

import com.google.protobuf.ByteString;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import java.util.UUID;

/** A random value in the store, by which files that are derived from it tell it from any other. */
public final class CacheSeal {
  private CacheSeal() {}

  /** Commits a new one. */
  public static ByteString renew(Store store) {
    byte[] key = CatalogKeys.cacheSeal();
    ByteString seal = ByteString.copyFromUtf8(UUID.randomUUID().toString());
    Transaction transaction = store.newTransaction();
    transaction.put(key, key.length, seal.toByteArray(), seal.size());
    transaction.commitAndSync();
    return seal;
  }

  /** Empty if there is none. */
  public static ByteString in(Snapshot snapshot) {
    byte[] key = CatalogKeys.cacheSeal();
    try (Cursor cursor = snapshot.openCursor()) {
      return cursor.get(key, key.length)
          ? ByteString.copyFrom(cursor.value().toArray())
          : ByteString.EMPTY;
    }
  }
}
