package dev.quarry.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quarry.catalog.codec.IndexEncoder;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.catalog.statistics.ColumnStatistics;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.WouldBlock;
import dev.quarry.rocks.RocksStore;
import dev.quarry.rocks.StoreLimits;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

final class CatalogTest {
  private static final List<SchemaName> TABLE = List.of(new SchemaName("d", "t"));
  private static final Column ID = new Column(1, "id", SqlType.INT, false, null, true, "key");
  private static final Column GRADE = new Column(2, "grade", SqlType.INT, true, "'1'", false, "");

  @TempDir Path directory;
  private Store store;
  private Catalog catalog;
  private CatalogSession session;

  private void open() {
    store = RocksStore.open(directory, StoreLimits.forHeap(128 << 20));
    catalog = Catalog.open(store);
    session = newSession();
  }

  private CatalogSession newSession() {
    return catalog.newSession(store.newTransaction(), () -> false);
  }

  @BeforeEach
  void createTable() {
    open();
    try (SchemaChange change =
        session.changeSchema(List.of(new SchemaName("d", null)), List.of())) {
      change.putDatabase("d", Collation.UTF8MB4_BIN);
      int id = change.newStorageId();
      Index key =
          new Index(id, "PRIMARY", Index.Kind.PRIMARY, List.of(new IndexPart(ID, false)), "", 0);
      change.put(new Table("d", "t", List.of(ID, GRADE), List.of(key), Collation.BINARY, ""));
      change.put(new View("d", "v", "SELECT 1", List.of("one")));
      change.commit();
    }
  }

  @AfterEach
  void close() {
    catalog.close();
    store.close();
  }

  private Table table() {
    return (Table) catalog.schema().relation("d", "t");
  }

  /** Half the grades are 0, a tenth are NULL, and the rest spread over 400 other values. */
  private void load(int count) {
    Table table = table();
    TableState state = catalog.state(table);
    Vector[] rows = {new LongVector(), new LongVector()};
    IndexEncoder keys = new IndexEncoder(table, table.clusteredKey());
    RowEncoder values = new RowEncoder(table);
    ByteBuilder key = new ByteBuilder();
    ByteBuilder value = new ByteBuilder();
    for (int row = 0; row < count; row++) {
      rows[0].appendBoxed(state.autoIncrement().draw(1, Integer.MAX_VALUE));
      rows[1].appendBoxed(row % 10 == 1 ? null : Long.valueOf(row % 2 == 0 ? 0 : row % 1000));
      keys.encodeParts(rows, row, key);
      values.encode(rows, row, value.clear());
      session.transaction().put(key.data(), key.length(), value.data(), value.length());
    }
    session.recordWrites(state, count, count);
    session.transaction().commitAndWait();
    session.endTransaction(true);
  }

  @Test
  void definitionsCountersAndStatisticsSurviveARestart() {
    load(100_000);
    session.analyze(table());
    close();
    open();
    assertThat(table().columns()).containsExactly(ID, GRADE);
    assertThat(catalog.schema().relation("d", "v"))
        .isEqualTo(new View("d", "v", "SELECT 1", List.of("one")));
    assertThat(catalog.state(table()).autoIncrement().last()).isEqualTo(100_000);
    TableStatistics statistics = catalog.statistics(table());
    assertThat(statistics.rowCount()).isEqualTo(100_000);
    assertThat(statistics.column(ID).distinctCount()).isEqualTo(100_000);
    assertThat(statistics.column(ID).shareBelow(25_000L)).isCloseTo(0.25, within(0.02));
    ColumnStatistics grade = statistics.column(GRADE);
    assertThat(grade.nullShare()).isEqualTo(0.1);
    assertThat(grade.distinctCount()).isCloseTo(401, within(10.0));
    assertThat(grade.shareEqualTo(0L)).isCloseTo(0.5, within(0.02));
    assertThat(grade.shareEqualTo(503L)).isCloseTo(0.001, within(0.0002));
    try (SchemaChange change = session.changeSchema(TABLE, List.of())) {
      assertThat(change.newStorageId()).isGreaterThan(table().clusteredKey().storageId());
    }
  }

  @Test
  void aChangeWaitsForUsersAndNewUsersWaitForIt() {
    Table table = table();
    load(10);
    CatalogSession other = newSession();
    other.setLockTimeout(Duration.ZERO);
    assertThat(session.use(table, false)).isTrue();
    assertThatThrownBy(() -> other.changeSchema(TABLE, List.of()))
        .hasMessageContaining("Lock wait timeout");
    session.endTransaction(false);
    try (SchemaChange change = other.changeSchema(TABLE, List.of())) {
      session.transaction().setMayBlock(false);
      assertThatThrownBy(() -> session.use(table, false)).isSameAs(WouldBlock.INSTANCE);
      change.remove(table);
      change.commit();
    }
    assertThat(session.use(table, false)).isFalse();
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      cursor.seek(KeyCodec.range(table.clusteredKey()), false);
      assertThat(cursor.next()).isFalse();
    }
  }

  @Test
  @Timeout(60)
  void aLoadedTableIsAnalysedWithoutBeingAsked() throws InterruptedException {
    load(1000);
    assertThat(catalog.statistics(table()).rowCount()).isPositive();
    while (catalog.statistics(table()).column(GRADE) == null) {
      Thread.sleep(20);
    }
    assertThat(catalog.statistics(table()).column(GRADE).nullShare()).isEqualTo(0.1);
  }

  @Test
  void anAbandonedChangeLeavesNothing() {
    Table table = table();
    try (SchemaChange change = session.changeSchema(TABLE, List.of())) {
      change.remove(table);
    }
    assertThat(session.use(table, false)).isTrue();
    close();
    open();
    assertThat(table()).isNotNull();
  }
}
