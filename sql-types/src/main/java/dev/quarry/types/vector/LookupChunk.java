package dev.quarry.types.vector;

import java.util.Arrays;

/** Collected rows that no longer change, to be read by position from any number of threads. */
public final class LookupChunk extends Chunk {
  private final Lookup[] columns;
  private final int size;

  public LookupChunk(ColumnChunk rows) {
    size = rows.size();
    columns = new Lookup[rows.width()];
    Arrays.setAll(columns, i -> new Lookup(rows.column(i)));
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int width() {
    return columns.length;
  }

  @Override
  public Vector column(int index) {
    return columns[index].values();
  }

  @Override
  public void gather(int column, int[] rows, int count, Vector target) {
    columns[column].gather(rows, count, target);
  }
}
