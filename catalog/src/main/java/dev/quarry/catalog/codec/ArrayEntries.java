package dev.quarry.catalog.codec;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Keys;
import dev.quarry.types.Lists;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import java.util.List;

/**
 * The entries of a multi-valued index, for each distinct element of a row's array. The element
 * comes first, wherever its part stands, so a search needs no other part.
 *
 * <pre>
 * entry   space | element | other parts | locator    the locator's length (2 bytes, little-endian)
 * claim   space | element | other parts              that length | the locator
 * </pre>
 *
 * In a partitioned table, the partition's id follows the space. Only a unique index has claims, and
 * only for a row with no NULL part. Searches pass over them: a snapshot may show two rows with one
 * element, which only the entries can tell apart.
 */
public final class ArrayEntries implements EntrySetEncoder {
  private final Table table;
  private final Index index;
  private final int arrayPosition;
  private final List<Integer> otherPositions;
  private final IndexEncoder others;
  private final ByteBuilder otherParts = new ByteBuilder();
  private final Slice array = new Slice();

  ArrayEntries(Table table, Index index) {
    this.table = table;
    this.index = index;
    arrayPosition = table.position(requireNonNull(index.array()));
    others = new IndexEncoder(table, index.withoutArray());
    otherPositions = Lists.map(others.index().columns(), table::position);
  }

  @Override
  public Index index() {
    return index;
  }

  @Override
  public void addEntries(Vector[] columns, int row, ByteBuilder rowKey, EntrySet entries) {
    BytesVector arrays = (BytesVector) columns[arrayPosition];
    if (arrays.isNull(row)) {
      return;
    }
    others.encodeParts(columns, row, otherParts);
    boolean claims =
        index.isUnique()
            && !Lists.anyMatch(otherPositions, position -> columns[position].isNull(row));
    for (Json element : Json.at(arrays.get(row, array)).elements()) {
      start(entries.add(), element, rowKey)
          .key()
          .append(rowKey.data(), Keys.SPACE_LENGTH, rowKey.length());
      if (claims) {
        start(entries.add(), element, rowKey)
            .value()
            .append(rowKey.data(), Keys.SPACE_LENGTH, rowKey.length());
      }
    }
  }

  private EntrySet.Entry start(EntrySet.Entry entry, Json element, ByteBuilder rowKey) {
    int head = headLength(table, otherParts);
    appendElement(element, entry.key().append(otherParts.data(), 0, head));
    entry.key().append(otherParts.data(), head, otherParts.length());
    entry.value().appendWord(rowKey.length() - Keys.SPACE_LENGTH, IndexEncoder.HEADER_LENGTH);
    return entry;
  }

  /** Where the element goes in a key of the {@linkplain Index#withoutArray other parts}. */
  public static int headLength(Table table, ByteBuilder key) {
    return table.partitioning() == null
        ? Keys.SPACE_LENGTH
        : KeyCodec.readInteger(key.data(), Keys.SPACE_LENGTH, false, null);
  }

  /**
   * Takes an element that has been cast to the index's type. Only equality is kept, and not order.
   */
  public static void appendElement(Json element, ByteBuilder key) {
    if (element.type() == JsonType.STRING) {
      Slice text = element.bytes();
      Collation.BINARY.collator().appendSortKey(text.data(), text.start(), text.end(), key);
    } else {
      KeyCodec.appendInteger(element.longValue(), element.type() == JsonType.UNSIGNED_INTEGER, key);
    }
  }

  @Override
  public boolean isExclusive(EntrySet.Entry entry) {
    return isClaim(entry.value().length());
  }

  public static boolean isClaim(int valueLength) {
    return valueLength > IndexEncoder.HEADER_LENGTH;
  }
}
