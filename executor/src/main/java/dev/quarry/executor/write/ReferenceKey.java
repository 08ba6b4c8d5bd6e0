package dev.quarry.executor.write;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import java.util.List;

/** Writes the values that a row has for a foreign key as a key of the index at the other end. */
final class ReferenceKey {
  final ByteBuilder key = new ByteBuilder();
  private final Index index;
  private final int[] positions;

  ReferenceKey(Table from, List<String> columns, Index index) {
    this.index = index;
    positions = positions(from, columns);
  }

  static int[] positions(Table table, List<String> columns) {
    return columns.stream()
        .mapToInt(name -> table.position(requireNonNull(table.column(name))))
        .toArray();
  }

  /** A key that holds a NULL refers to nothing. */
  static boolean hasNull(int[] positions, Vector[] columns, int row) {
    for (int position : positions) {
      if (columns[position].isNull(row)) {
        return true;
      }
    }
    return false;
  }

  /** Returns false, with nothing written, if a value is NULL. */
  boolean encode(Vector[] columns, int row) {
    if (hasNull(positions, columns, row)) {
      return false;
    }
    KeyCodec.startKey(index, key);
    for (int i = 0; i < positions.length; i++) {
      KeyCodec.append(index.parts().get(i), columns[positions[i]], row, key);
    }
    return true;
  }
}
