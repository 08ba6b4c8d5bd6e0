package dev.quarry.types.vector;

import dev.quarry.types.SqlType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A chunk whose columns are produced when first asked for. */
public abstract class LazyChunk extends Chunk {
  private final List<SqlType> types;
  private final @Nullable Vector[] columns;
  private final boolean[] loaded;
  private int size;

  protected LazyChunk(List<SqlType> types) {
    this.types = types;
    columns = new Vector[types.size()];
    loaded = new boolean[types.size()];
  }

  /** Forgets the loaded columns, because the chunk now stands for other rows. */
  protected final void invalidate(int rows) {
    Arrays.fill(loaded, false);
    size = rows;
  }

  protected final boolean isLoaded(int column) {
    return loaded[column];
  }

  /** Fills {@code target} with all rows of a column. */
  protected abstract void load(int column, Vector target);

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final int width() {
    return columns.length;
  }

  @Override
  public final Vector column(int index) {
    Vector column = columns[index];
    if (column == null) {
      column = Vector.of(types.get(index));
      columns[index] = column;
    }
    if (!loaded[index]) {
      load(index, column);
      loaded[index] = true;
    }
    return column;
  }
}
