package dev.quarry.executor.write;

import dev.quarry.catalog.codec.IndexEncoder;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import java.util.List;

/**
 * Fills a new index from the rows of its table. The transaction's write buffer does the sorting.
 */
public final class IndexBuilder {
  private IndexBuilder() {}

  /** Nobody may write to the table from before the call until the transaction has ended. */
  public static void build(
      Table table, Index index, Store store, Transaction transaction, EvaluationContext context) {
    List<Column> covered =
        table.storedColumns().stream()
            .filter(column -> index.columns().contains(column) || table.covers(index, column))
            .toList();
    Vector[] columns = RowReader.vectorsFor(table);
    Vector[] decoded =
        covered.stream().map(column -> columns[table.position(column)]).toArray(Vector[]::new);
    RowDecoder decoder = new RowDecoder(covered);
    IndexEncoder encoder = new IndexEncoder(table, index);
    ByteBuilder rowKey = new ByteBuilder();
    Entry entry = new Entry();
    try (Snapshot snapshot = store.newestSnapshot();
        Cursor rows = snapshot.openCursor()) {
      for (rows.seek(KeyCodec.range(table.clusteredKey()), false); rows.next(); ) {
        context.checkCancelled();
        for (Vector column : decoded) {
          column.clear();
        }
        decoder.decode(rows.value(), decoded);
        rowKey.clear().append(rows.key().data(), 0, rows.key().length());
        if (!entry.add(
            transaction,
            encoder.encodeEntry(columns, 0, rowKey, entry.key, entry.value),
            LockMode.SHARED)) {
          throw Duplicates.error(table, index, columns, 0);
        }
      }
    }
  }
}
