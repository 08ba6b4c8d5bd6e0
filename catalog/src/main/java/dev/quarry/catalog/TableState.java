package dev.quarry.catalog;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.proto.StatisticsRecord;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Store;
import dev.quarry.types.Lists;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What changes about a table without a change to its definition. TRUNCATE starts a new one. */
public final class TableState {
  private final Sequence autoIncrement;
  private final Sequence rowIds;

  /** The AUTO_INCREMENT counter in the store is at least this. */
  final Sequence storedAutoIncrement = new Sequence(0);

  final byte[] autoIncrementKey;

  // Committed since the last analysis.
  final LongAdder addedRows = new LongAdder();
  final LongAdder modifiedRows = new LongAdder();

  volatile TableStatistics analyzed = TableStatistics.EMPTY;

  /** Set when the counts above may have missed changes, as they do those before a restart. */
  volatile boolean countsIncomplete;

  /** By {@link System#nanoTime}: when the last analysis will have been paid for. */
  volatile long restedAt = System.nanoTime();

  TableState(Table table, Sequence autoIncrement, Sequence rowIds) {
    autoIncrementKey = CatalogKeys.autoIncrement(table.clusteredKey().storageId());
    this.autoIncrement = autoIncrement;
    this.rowIds = rowIds;
  }

  static TableState load(Table table, Store store, Cursor cursor) {
    int storageId = table.clusteredKey().storageId();
    KeyRange rows = KeyRange.ofSpace(storageId);
    cursor.seek(rows, false);
    boolean hasRows = cursor.next();
    long lastRowId = 0;
    if (hasRows && table.hasRowId()) {
      for (KeyRange part :
          table.partitioning() == null
              ? List.of(rows)
              : Lists.map(
                  table.partitioning().partitions(),
                  partition -> KeyCodec.range(table.clusteredKey(), partition))) {
        lastRowId = Math.max(lastRowId, lastRowId(part, cursor));
      }
    }
    long lastId = store.counter(CatalogKeys.autoIncrement(storageId));
    TableState state = new TableState(table, new Sequence(lastId), new Sequence(lastRowId));
    state.storedAutoIncrement.raiseTo(lastId);
    StatisticsRecord saved = hasRows ? state.adoptSavedStatistics(table, cursor) : null;
    state.countsIncomplete =
        hasRows && (saved == null || !isAbout(store.approximateSize(rows), saved.getStoredBytes()));
    return state;
  }

  /** Takes the statistics in the store for the present ones. Returns null if there are none. */
  @Nullable StatisticsRecord adoptSavedStatistics(Table table, Cursor cursor) {
    byte[] key = CatalogKeys.statistics(table.clusteredKey().storageId());
    if (!cursor.get(key, key.length)) {
      return null;
    }
    StatisticsRecord saved = Records.parse(StatisticsRecord.parser(), cursor.value());
    analyzed = Records.toStatistics(saved, table);
    addedRows.reset();
    modifiedRows.reset();
    countsIncomplete = false;
    return saved;
  }

  private static long lastRowId(KeyRange rows, Cursor cursor) {
    if (cursor.isEmpty(rows)) {
      return 0;
    }
    cursor.seek(rows, true);
    cursor.next();
    LongVector rowId = new LongVector();
    new RowDecoder(List.of(Column.ROW_ID)).decode(cursor.value(), new Vector[] {rowId});
    return rowId.get(0);
  }

  /** Sizes say little about small tables, which are cheap to analyse again. */
  private static boolean isAbout(long size, long expected) {
    return expected > (1 << 20) && Math.abs(size - expected) < expected / 4;
  }

  public Sequence autoIncrement() {
    return autoIncrement;
  }

  public Sequence rowIds() {
    return rowIds;
  }

  public TableStatistics statistics() {
    TableStatistics known = analyzed;
    return new TableStatistics(Math.max(0, known.rowCount() + addedRows.sum()), known.columns());
  }
}
