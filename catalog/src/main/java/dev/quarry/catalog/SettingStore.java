package dev.quarry.catalog;

import dev.quarry.catalog.proto.SettingRecord;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps the values of SET PERSIST, by the names of their variables. */
public final class SettingStore {
  private final Store store;

  public SettingStore(Store store) {
    this.store = store;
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
