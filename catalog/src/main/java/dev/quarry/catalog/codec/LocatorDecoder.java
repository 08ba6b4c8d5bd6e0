package dev.quarry.catalog.codec;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.types.Lists;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a clustered key's columns back from a row's locator. */
public final class LocatorDecoder {
  private final List<IndexPart> parts;
  private final int[] targets;

  private LocatorDecoder(Index key, List<Column> columns) {
    parts = key.parts();
    targets = key.columns().stream().mapToInt(columns::indexOf).toArray();
  }

  /** Null unless the columns are those of the key, in any order, and it gives their values back. */
  public static @Nullable LocatorDecoder of(Index key, List<Column> columns) {
    return Set.copyOf(columns).equals(Set.copyOf(key.columns()))
            && Lists.allMatch(key.parts(), KeyCodec::isReversible)
        ? new LocatorDecoder(key, columns)
        : null;
  }

  /** Appends to the first columns of a chunk. */
  public void decode(byte[] locator, Chunk output) {
    int at = 0;
    for (int i = 0; i < targets.length; i++) {
      at =
          KeyCodec.readInteger(
              locator, at, parts.get(i).descending(), (LongVector) output.column(targets[i]));
    }
  }
}
