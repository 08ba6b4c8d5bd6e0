package dev.quarry.catalog.codec;

import com.google.common.collect.Iterables;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Keys;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of a secondary index that {@link IndexEncoder} writes. Threads may share it.
 */
public final class IndexDecoder {
  private static final int SKIPPED = -1;

  private final Index clusteredKey;
  private final boolean unique;
  private final int indexParts;
  private final @Nullable RowDecoder originals;
  private final boolean[] descending;

  /** For each part of the index and then of the locator, the target that it goes to. */
  private final int[] targetOfPart;

  /**
   * @param columns distinct columns that the index {@linkplain Table#covers covers}; none if only
   *     row keys are wanted
   */
  public IndexDecoder(Table table, Index index, List<Column> columns) {
    clusteredKey = table.clusteredKey();
    unique = index.isUnique();
    indexParts = table.keyParts(index).size();
    List<IndexPart> covered = IndexEncoder.coveredParts(table, index);
    int[] slots = new int[columns.size()];
    int partsRead = 0;
    for (int i = 0; i < slots.length; i++) {
      int id = columns.get(i).id();
      slots[i] = Iterables.indexOf(covered, part -> !part.isPrefix() && part.column().id() == id);
      partsRead = Math.max(partsRead, slots[i] + 1);
    }
    originals = IndexEncoder.storesOriginals(covered) ? new RowDecoder(slots) : null;
    descending = new boolean[partsRead];
    targetOfPart = new int[descending.length];
    for (int part = 0; part < descending.length; part++) {
      descending[part] = covered.get(part).descending();
      targetOfPart[part] = SKIPPED;
    }
    for (int i = 0; i < slots.length; i++) {
      targetOfPart[slots[i]] = i;
    }
  }

  /** Appends the i-th chosen column of an entry to {@code targets[i]}. */
  public void decode(Bytes key, Bytes value, Vector[] targets) {
    if (originals != null) {
      int start = IndexEncoder.HEADER_LENGTH + (unique ? locatorLength(value) : 0);
      originals.decode(value.data(), start, value.length(), targets);
      return;
    }
    byte[] data = key.data();
    int at = Keys.SPACE_LENGTH;
    for (int part = 0; part < targetOfPart.length; part++) {
      if (unique && part == indexParts) {
        data = value.data();
        at = IndexEncoder.HEADER_LENGTH;
      }
      int target = targetOfPart[part];
      at =
          KeyCodec.readInteger(
              data, at, descending[part], target == SKIPPED ? null : (LongVector) targets[target]);
    }
  }

  /** Replaces the contents of {@code rowKey} with the key of the row that an entry points to. */
  public void rowKey(Bytes key, Bytes value, ByteBuilder rowKey) {
    int length = locatorLength(value);
    int start = unique ? IndexEncoder.HEADER_LENGTH : key.length() - length;
    KeyCodec.startKey(clusteredKey, rowKey)
        .append(unique ? value.data() : key.data(), start, start + length);
  }

  private static int locatorLength(Bytes value) {
    return (value.data()[0] & 0xFF) | (value.data()[1] & 0xFF) << Byte.SIZE;
  }
}
