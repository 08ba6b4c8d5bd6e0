package dev.quarry.catalog;

import com.google.protobuf.ByteString;
import dev.quarry.catalog.proto.AccountRecord;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import org.jspecify.annotations.Nullable;

/** Keeps the accounts, by user name. */
public final class AccountStore {
  private final Store store;

  /** What is kept of a password. */
  public record Credential(byte[] salt, int iterations, byte[] hash) {}

  public AccountStore(Store store) {
    this.store = store;
  }

  public @Nullable Credential find(String user) {
    byte[] key = CatalogKeys.account(user);
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      if (!cursor.get(key, key.length)) {
        return null;
      }
      AccountRecord stored = Records.parse(AccountRecord.parser(), cursor.value());
      return new Credential(
          stored.getSalt().toByteArray(), stored.getIterations(), stored.getHash().toByteArray());
    }
  }

  public void save(String user, Credential credential) {
    byte[] key = CatalogKeys.account(user);
    byte[] value =
        AccountRecord.newBuilder()
            .setSalt(ByteString.copyFrom(credential.salt()))
            .setIterations(credential.iterations())
            .setHash(ByteString.copyFrom(credential.hash()))
            .build()
            .toByteArray();
    Transaction transaction = store.newTransaction();
    transaction.put(key, key.length, value, value.length);
    transaction.commitAndWait();
    store.sync();
  }
}
