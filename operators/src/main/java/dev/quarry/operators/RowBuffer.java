package dev.quarry.operators;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.SelectedChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that an operator has copied, charged to the memory budget. */
public final class RowBuffer {
  private final List<SqlType> types;
  private final Reservation reservation;
  private ColumnChunk rows;
  private SelectedChunk slice;
  private int position;

  public RowBuffer(List<SqlType> types, MemoryBudget memory) {
    this.types = types;
    reservation = new Reservation(memory);
    rows = new ColumnChunk(types);
    slice = new SelectedChunk(types);
  }

  public ColumnChunk rows() {
    return rows;
  }

  public int size() {
    return rows.size();
  }

  public void appendAll(Chunk chunk) {
    rows.appendAll(chunk);
    charge();
  }

  public void appendRows(Chunk chunk, int[] chosen, int count) {
    rows.appendRows(chunk, chosen, count);
    charge();
  }

  public void appendNullRow() {
    for (int i = 0; i < rows.width(); i++) {
      rows.column(i).appendNull();
    }
    rows.setSize(rows.size() + 1);
  }

  /** Brings the reservation up to date, for one who fills the vectors directly. */
  public void charge() {
    reservation.cover(rows.retainedBytes());
  }

  /** The next rows that have not been read, or null when there are none. */
  public @Nullable Chunk read() {
    int count = Math.min(Chunk.CAPACITY, rows.size() - position);
    if (count == 0) {
      return null;
    }
    position += count;
    return count == rows.size() ? rows : slice.selectRange(rows, position - count, count);
  }

  /** Empties the buffer and keeps its room. */
  public void clear() {
    rows.clear();
    position = 0;
  }

  /** Empties the buffer, and gives its room back unless it is small. */
  public void release() {
    if (reservation.release()) {
      rows = new ColumnChunk(types);
      slice = new SelectedChunk(types);
    }
    clear();
  }
}
