package dev.quarry.catalog;

import dev.quarry.catalog.proto.SettingRecord;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps the values of SET PERSIST, by the names of their variables. */
public final class SettingStore {
  private final Store store;

  private final @Nullable Peers peers;

  public SettingStore(Catalog catalog) {
    store = catalog.store();
    peers = catalog.peers;
  }

  /** The listener gets each setting that another node {@linkplain #announce announces}. */
  public void watch(BiConsumer<String, Object> listener) {
    if (peers != null) {
      peers.watch(
          CatalogKeys.SETTINGS,
          keys -> {
            Map<String, Object> values = all();
            values.keySet().retainAll(keys.stream().map(CatalogKeys::settingIn).toList());
            values.forEach(listener);
          });
    }
  }

  /** Returns once a saved setting holds on the other nodes. */
  public void announce(String name) {
    if (peers != null) {
      peers.announce(List.of(CatalogKeys.setting(name)));
    }
  }

  /** Each value is a Long or a String. */
  public Map<String, Object> all() {
    Map<String, Object> values = new TreeMap<>();
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (cursor.seek(CatalogKeys.SETTINGS, false); cursor.next(); ) {
        SettingRecord setting = Records.parse(SettingRecord.parser(), cursor.value());
        values.put(
            setting.getName(), setting.hasNumber() ? setting.getNumber() : setting.getText());
      }
    }
    return values;
  }

  /** Null forgets the setting. The change is durable when the call returns. */
  public void save(String name, @Nullable Object value) {
    SettingRecord.Builder setting = SettingRecord.newBuilder().setName(name);
    if (value instanceof Long number) {
      setting.setNumber(number);
    } else {
      setting.setText(String.valueOf(value));
    }
    Transaction transaction = store.newTransaction();
    Records.write(CatalogKeys.setting(name), value == null ? null : setting.build(), transaction);
    transaction.commitAndSync();
  }
}
