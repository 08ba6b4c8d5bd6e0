package dev.quarry.types.vector;

import dev.quarry.types.SqlType;
import java.util.List;

/** A chunk that holds its vectors. It also serves to collect any number of rows. */
public final class ColumnChunk extends Chunk {
  private final Vector[] columns;
  private int size;

  /** An empty chunk. */
  public ColumnChunk(List<SqlType> types) {
    columns = new Vector[types.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = Vector.of(types.get(i));
    }
  }

  /** A chunk over existing vectors. */
  public ColumnChunk(int size, Vector... columns) {
    this.size = size;
    this.columns = columns;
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
    return columns[index];
  }

  /** Records how many rows the vectors were filled with. */
  public void setSize(int rows) {
    size = rows;
  }

  public void setColumn(int index, Vector column) {
    columns[index] = column;
  }

  public void clear() {
    for (Vector column : columns) {
      column.clear();
    }
    size = 0;
  }

  /** Appends a copy of the rows of a chunk that starts with columns of the same types. */
  public void appendAll(Chunk source) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].appendAll(source.column(i));
    }
    size += source.size();
  }

  /** Appends a copy of the listed rows. */
  public void appendRows(Chunk source, int[] rows, int count) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].appendRows(source.column(i), rows, count);
    }
    size += count;
  }

  public void appendRow(Chunk source, int row) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].append(source.column(i), row);
    }
    size++;
  }

  public long retainedBytes() {
    long bytes = 0;
    for (Vector column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }
}
