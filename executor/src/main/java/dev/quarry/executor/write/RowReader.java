package dev.quarry.executor.write;

import dev.quarry.catalog.codec.IndexDecoder;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads single rows of a table, with all their stored columns. */
final class RowReader {
  private final Table table;
  private final Cursor cursor;
  private final RowDecoder decoder;
  private final Vector[] row;

  RowReader(Table table, Cursor cursor) {
    this.table = table;
    this.cursor = cursor;
    decoder = new RowDecoder(table.storedColumns());
    row = vectorsFor(table);
  }

  static Vector[] vectorsFor(Table table) {
    return table.storedColumns().stream()
        .map(column -> Vector.of(column.type()))
        .toArray(Vector[]::new);
  }

  /** Vectors of one row that are valid until the next call, or null if there is no such row. */
  Vector @Nullable [] read(ByteBuilder rowKey) {
    if (!cursor.get(rowKey.data(), rowKey.length())) {
      return null;
    }
    for (Vector column : row) {
      column.clear();
    }
    decoder.decode(cursor.value(), row);
    return row;
  }

  /** Finds the key of the row that an existing entry of a unique index points to. */
  void locate(Index index, ByteBuilder entryKey, ByteBuilder rowKey) {
    if (!cursor.get(entryKey.data(), entryKey.length())) {
      throw new IllegalStateException("a locked index entry has vanished");
    }
    Bytes key = new Bytes();
    key.set(entryKey.data(), 0, entryKey.length());
    new IndexDecoder(table, index, List.of()).rowKey(key, cursor.value(), rowKey);
  }
}
