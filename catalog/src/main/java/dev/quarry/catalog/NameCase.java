package dev.quarry.catalog;

import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code lower_case_table_names}, which a store keeps from its first opening, since its names
 * depend on it.
 */
public final class NameCase {
  private NameCase() {}

  /**
   * The store's setting, which this call makes if it is the first.
   *
   * @param wanted 0 or 1, or null for whichever the store has
   * @throws StoreException if the store has the other
   */
  public static int establish(Store store, @Nullable Integer wanted) {
    return Leases.inTurn(store, "name case", () -> readOrWrite(store, wanted));
  }

  private static int readOrWrite(Store store, @Nullable Integer wanted) {
    byte[] key = CatalogKeys.nameCase();
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      if (cursor.get(key, key.length)) {
        int stored = cursor.value().data()[0];
        if (wanted != null && wanted != stored) {
          throw new StoreException(
              StoreException.Reason.IO,
              "The data directory was made with lower_case_table_names="
                  + stored
                  + ", which cannot be changed to "
                  + wanted);
        }
        return stored;
      }
    }
    int chosen = Objects.requireNonNullElse(wanted, 0);
    Transaction transaction = store.newTransaction();
    transaction.put(key, key.length, new byte[] {(byte) chosen}, 1);
    transaction.commitAndSync();
    return chosen;
  }
}
