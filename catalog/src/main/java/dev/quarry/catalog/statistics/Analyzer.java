package dev.quarry.catalog.statistics;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Parallel;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Gathers a table's statistics in one pass over its rows. Distinct counts come from sketches of all
 * values, because no sample estimates them well; histograms come from a sample.
 */
public final class Analyzer {
  private static final int BATCH_BYTES = 64 << 10;

  private final List<Column> columns;
  private final List<ColumnSummary> summaries;
  private final RowSample sample;
  private long rows;

  private Analyzer(List<Column> columns, long seed) {
    this.columns = columns;
    summaries = columns.stream().map(column -> new ColumnSummary(column.type())).toList();
    sample = new RowSample(seed);
  }

  public static TableStatistics analyze(
      Store store, Table table, int threads, BooleanSupplier cancelled) {
    List<Column> columns =
        table.columns().stream().filter(column -> !column.type().kind().isLargeObject()).toList();
    List<KeyRange> regions = store.regions(KeyCodec.range(table.clusteredKey()), threads);
    try (Snapshot snapshot = store.newestSnapshot()) {
      Analyzer whole =
          Parallel.map(
                  IntStream.range(0, regions.size()).boxed().toList(),
                  i -> new Analyzer(columns, i).scan(snapshot, regions.get(i), cancelled))
              .stream()
              .reduce(Analyzer::merge)
              .orElseThrow();
      if (cancelled.getAsBoolean()) {
        throw new SqlException(ErrorCode.QUERY_INTERRUPTED);
      }
      return whole.finish();
    }
  }

  private Analyzer scan(Snapshot snapshot, KeyRange region, BooleanSupplier cancelled) {
    RowDecoder decoder = new RowDecoder(columns);
    Vector[] batch =
        columns.stream().map(column -> Vector.of(column.type())).toArray(Vector[]::new);
    try (Cursor cursor = snapshot.openCursor()) {
      long bytes = 0;
      for (cursor.seek(region, false); cursor.next(); rows++) {
        sample.offer(cursor.value());
        decoder.decode(cursor.value(), batch);
        bytes += cursor.value().length();
        if (bytes >= BATCH_BYTES) {
          if (cancelled.getAsBoolean()) {
            break;
          }
          summarize(batch);
          bytes = 0;
        }
      }
    }
    summarize(batch);
    return this;
  }

  private void summarize(Vector[] batch) {
    for (int i = 0; i < batch.length; i++) {
      summaries.get(i).add(batch[i]);
      batch[i].clear();
    }
  }

  private Analyzer merge(Analyzer other) {
    rows += other.rows;
    sample.merge(other.sample);
    for (int i = 0; i < summaries.size(); i++) {
      summaries.get(i).merge(other.summaries.get(i));
    }
    return this;
  }

  private TableStatistics finish() {
    Map<Integer, ColumnStatistics> byId = new HashMap<>();
    for (int i = 0; sample.size() > 0 && i < columns.size(); i++) {
      Column column = columns.get(i);
      byId.put(column.id(), summaries.get(i).finish(rows, sample.values(column)));
    }
    return new TableStatistics(rows, byId);
  }
}
