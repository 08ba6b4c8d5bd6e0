package dev.quarry.types.vector;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import java.util.List;

/**
 * Chosen rows of another chunk, in any order and with repeats. Selections of selections compose, so
 * a column is copied once, from where it is stored, for the rows that are left.
 */
public final class SelectedChunk extends LazyChunk {
  private static final int[] NO_ROWS = {};
  private static final Chunk NOTHING = new ColumnChunk(0);

  private Chunk source = NOTHING;
  private int[] rows = NO_ROWS;
  private int[] ownRows = NO_ROWS;
  private int[] composed = NO_ROWS;

  public SelectedChunk(List<SqlType> types) {
    super(types);
  }

  /** Stands for the first {@code count} listed rows. The array is not copied. */
  public SelectedChunk select(Chunk newSource, int[] newRows, int count) {
    source = newSource;
    rows = newRows;
    invalidate(count);
    return this;
  }

  /** Stands for {@code count} neighbouring rows. */
  public SelectedChunk selectRange(Chunk newSource, int first, int count) {
    int[] range = ownRows.length < count ? new int[count] : ownRows;
    for (int i = 0; i < count; i++) {
      range[i] = first + i;
    }
    ownRows = range;
    return select(newSource, range, count);
  }

  @Override
  protected void load(int column, Vector target) {
    source.gather(column, rows, size(), target);
  }

  @Override
  public void gather(int column, int[] chosen, int count, Vector target) {
    if (isLoaded(column)) {
      super.gather(column, chosen, count, target);
      return;
    }
    composed = Capacities.atLeast(composed, count);
    for (int i = 0; i < count; i++) {
      composed[i] = rows[chosen[i]];
    }
    source.gather(column, composed, count, target);
  }
}
