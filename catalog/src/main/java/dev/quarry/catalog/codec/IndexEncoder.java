package dev.quarry.catalog.codec;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Keys;
import dev.quarry.types.Lists;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the keys of an index, and the values of a secondary one, from rows that are given as the
 * table's {@linkplain Table#storedColumns stored columns}.
 *
 * <pre>
 * clustered key    space | parts                 the value is the row
 * secondary key    space | parts | locator       a unique index omits the locator unless a part is NULL
 * locator          the parts of the clustered key
 * secondary value  locator length (2 bytes, little-endian)
 *                  | the locator, in a unique index
 *                  | a row of the index's and then the clustered key's columns, unless all of them
 *                    are integers or temporal values and so can be read back from the key
 * </pre>
 */
public final class IndexEncoder {
  static final int HEADER_LENGTH = 2;

  private final Index index;
  private final IndexPart[] parts;
  private final int[] positions;
  private final @Nullable RowEncoder originals;

  public IndexEncoder(Table table, Index index) {
    this.index = index;
    parts = table.keyParts(index).toArray(IndexPart[]::new);
    positions = positions(table, table.keyParts(index));
    List<IndexPart> covered = coveredParts(table, index);
    originals =
        storesOriginals(covered)
            ? new RowEncoder(
                covered.stream()
                    .mapToInt(
                        part -> part.isPrefix() ? RowEncoder.UNUSED : table.position(part.column()))
                    .toArray())
            : null;
  }

  static List<IndexPart> coveredParts(Table table, Index index) {
    List<IndexPart> covered = new ArrayList<>(table.keyParts(index));
    covered.addAll(table.keyParts(table.clusteredKey()));
    return covered;
  }

  static boolean storesOriginals(List<IndexPart> covered) {
    return !Lists.allMatch(covered, KeyCodec::isReversible);
  }

  private static int[] positions(Table table, List<IndexPart> parts) {
    return parts.stream().mapToInt(part -> table.position(part.column())).toArray();
  }

  public Index index() {
    return index;
  }

  /** Whether two batches of rows have the very same vectors for all of its parts. */
  public boolean sharesParts(Vector[] left, Vector[] right) {
    for (int position : positions) {
      if (left[position] != right[position]) {
        return false;
      }
    }
    return true;
  }

  /**
   * Replaces the contents of {@code key} with the space and the parts, which for the clustered key
   * is all of it. Returns whether no other row may have the same.
   */
  public boolean encodeParts(Vector[] columns, int row, ByteBuilder key) {
    KeyCodec.startKey(index, key);
    boolean unique = index.isUnique();
    for (int i = 0; i < parts.length; i++) {
      Vector values = columns[positions[i]];
      unique &= !values.isNull(row);
      KeyCodec.append(parts[i], values, row, key);
    }
    return unique;
  }

  /**
   * Replaces the contents of {@code key} and {@code value} with a row's entry in a secondary index.
   * Returns whether the key is one that must be checked for a duplicate.
   */
  public boolean encodeEntry(
      Vector[] columns, int row, ByteBuilder rowKey, ByteBuilder key, ByteBuilder value) {
    boolean unique = encodeParts(columns, row, key);
    if (!unique) {
      key.append(rowKey.data(), Keys.SPACE_LENGTH, rowKey.length());
    }
    int locatorLength = rowKey.length() - Keys.SPACE_LENGTH;
    value.clear().append(locatorLength).append(locatorLength >> Byte.SIZE);
    if (index.isUnique()) {
      value.append(rowKey.data(), Keys.SPACE_LENGTH, rowKey.length());
    }
    if (originals != null) {
      originals.encode(columns, row, value);
    }
    return unique;
  }
}
