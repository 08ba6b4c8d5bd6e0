package dev.quarry.embedded;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.Engine;
import dev.quarry.engine.EngineOptions;
import dev.quarry.engine.Session;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.CommitListener;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import dev.quarry.rocks.RocksStore;
import dev.quarry.rocks.StoreLimits;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plants each kind of damage beneath the engine. */
class CheckTableTest {
  private Store store;
  private Engine engine;
  private Session session;
  private Table table;
  private volatile boolean columnCopyIsDeaf;

  @BeforeEach
  void open(@TempDir Path directory) {
    store = RocksStore.open(directory, StoreLimits.forHeap(256 << 20));
    engine =
        new Engine(
            withMutableListeners(),
            new EngineOptions(16 << 20, 16 << 20, 1, 1, 16, Long.MAX_VALUE, true));
    session = engine.openSession();
    SessionFixture.run(
        session,
        "CREATE DATABASE d",
        "USE d",
        "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9), other INT, KEY by_name (name))",
        "INSERT INTO t VALUES (1, 'a', 0), (2, 'b', 0), (3, 'c', 0)");
    try (Catalog catalog = Catalog.open(store)) {
      table = (Table) requireNonNull(catalog.schema().relation("d", "t"));
    }
    assertThat(check()).containsExactly("status OK");
  }

  private Store withMutableListeners() {
    return (Store)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("addCommitListener")) {
                CommitListener listener = (CommitListener) arguments[0];
                arguments[0] =
                    new CommitListener() {
                      @Override
                      public void keyWritten(Bytes key) {
                        if (!columnCopyIsDeaf) {
                          listener.keyWritten(key);
                        }
                      }

                      @Override
                      public void spaceWritten(int space) {
                        listener.spaceWritten(space);
                      }
                    };
              }
              return method.invoke(store, arguments);
            });
  }

  @AfterEach
  void close() {
    engine.close();
    store.close();
  }

  private List<String> check() {
    return SessionFixture.query(session, "CHECK TABLE t").stream()
        .map(row -> row.replace("d.t check ", ""))
        .toList();
  }

  /** Changes the first entry of an index; a null result deletes it. */
  private void damage(int index, Function<byte[], byte @Nullable []> change) {
    Transaction transaction = store.newTransaction();
    try (Cursor cursor = transaction.openCursor(ReadMode.SNAPSHOT)) {
      cursor.seek(KeyCodec.range(table.indexes().get(index)), false);
      assertThat(cursor.next()).isTrue();
      byte[] key = cursor.key().toArray();
      byte[] value = change.apply(cursor.value().toArray());
      if (value == null) {
        transaction.delete(key, key.length);
      } else {
        transaction.put(key, key.length, value, value.length);
      }
    }
    transaction.commitAndWait();
  }

  private static byte[] flipped(byte[] value, int position) {
    value[position] ^= 0x40;
    return value;
  }

  @Test
  void findsAMissingIndexEntry() {
    damage(1, value -> null);
    assertThat(check())
        .containsExactly(
            "Warning Index 'by_name' lacks the right entry for 1 rows.",
            "Warning Index 'by_name' contains 2 entries, should be 3.",
            "error Corrupt");
  }

  @Test
  void findsAnEntryWithoutARow() {
    damage(0, value -> null);
    assertThat(check())
        .containsExactly(
            "Warning Index 'by_name' contains 3 entries, should be 2.", "error Corrupt");
  }

  @Test
  void findsAnEntryWithOtherValues() {
    damage(1, value -> flipped(value, 2));
    assertThat(check())
        .containsExactly(
            "Warning Index 'by_name' lacks the right entry for 1 rows.", "error Corrupt");
  }

  @Test
  void findsARowUnderTheWrongKey() {
    damage(0, value -> flipped(value, 0));
    assertThat(check())
        .contains("Warning Index 'PRIMARY' lacks the right entry for 1 rows.", "error Corrupt");
  }

  @Test
  void findsARowThatCannotBeRead() {
    damage(0, value -> flipped(value, value.length - 1));
    assertThat(check())
        .contains("Warning Index 'PRIMARY' lacks the right entry for 1 rows.", "error Corrupt");
  }

  @Test
  void findsAColumnCopyThatMissedAChange() {
    assertThat(SessionFixture.query(session, "SELECT SUM(other) FROM t")).containsExactly("0");
    SessionFixture.run(session, "UPDATE t SET other = 1 WHERE id = 1");
    assertThat(check()).containsExactly("status OK");
    columnCopyIsDeaf = true;
    SessionFixture.run(session, "UPDATE t SET other = 1 WHERE id = 2");
    assertThat(check())
        .containsExactly("Warning The column copy differs from the rows.", "error Corrupt");
  }
}
