package dev.quarry.engine.system;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.types.Lists;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of information_schema.PARTITIONS. */
final class PartitionRows {
  /** The rows of a smaller partition are counted, since the store's sizes say little about it. */
  private static final int COUNTED_ROWS = 1_000;

  private final Table table;
  private final Catalog catalog;

  /** Null for the one row of a table that has no partitions. */
  private final @Nullable Partition partition;

  private PartitionRows(Table table, @Nullable Partition partition, Catalog catalog) {
    this.table = table;
    this.partition = partition;
    this.catalog = catalog;
  }

  static void add(Table table, Reading reading) {
    Catalog catalog = reading.view.catalog();
    if (table.partitioning() == null) {
      new PartitionRows(table, null, catalog).addRow(null, reading);
      return;
    }
    int position = 0;
    for (Partition partition : table.partitioning().partitions()) {
      new PartitionRows(table, partition, catalog).addRow(++position, reading);
    }
  }

  private void addRow(@Nullable Integer position, Reading reading) {
    Partitioning partitioning = table.partitioning();
    Partitioning.Method method = partitioning == null ? null : partitioning.method();
    reading.rows.add(
        Reading.CATALOG,
        table.database(),
        table.name(),
        partition == null ? null : partition.name(),
        null,
        position,
        null,
        method == null ? null : method.sql(),
        null,
        partitioning == null ? null : expression(partitioning.scheme()),
        null,
        partition == null || method == null || method.isHashed()
            ? null
            : partition.description(method.isList()),
        (Supplier<Long>) this::rows,
        (Supplier<Long>) () -> bytes(table.clusteredKey()) / Math.max(1, rows()),
        (Supplier<Long>) () -> bytes(table.clusteredKey()),
        0,
        (Supplier<Long>) () -> table.secondaryIndexes().stream().mapToLong(this::bytes).sum(),
        0,
        table.created(),
        null,
        null,
        null,
        partition == null ? "" : partition.comment(),
        partition == null ? "" : "default",
        null);
  }

  private static @Nullable String expression(Partitioning.Scheme scheme) {
    return scheme.listedColumns().isEmpty()
        ? scheme.expressionSql()
        : String.join(",", Lists.map(scheme.listedColumns(), SchemaName::quote));
  }

  private long bytes(Index index) {
    return catalog
        .store()
        .approximateSize(
            partition == null ? KeyCodec.range(index) : KeyCodec.range(index, partition));
  }

  private long rows() {
    long all = catalog.statistics(table).rowCount();
    if (partition == null) {
      return all;
    }
    Index key = table.clusteredKey();
    int count = 0;
    try (Snapshot snapshot = catalog.store().snapshot();
        Cursor rows = snapshot.openCursor()) {
      for (rows.seek(KeyCodec.range(key, partition), false);
          count < COUNTED_ROWS && rows.next(); ) {
        count++;
      }
    }
    return count < COUNTED_ROWS
        ? count
        : Math.max(
            count,
            (long)
                ((double) all
                    * bytes(key)
                    / Math.max(1, catalog.store().approximateSize(KeyCodec.range(key)))));
  }
}
