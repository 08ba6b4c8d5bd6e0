package dev.quarry.operators.aggregate;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import java.util.List;

/** Removes duplicates from a stream of chunks without waiting for its end. */
public final class SeenRows {
  private final List<SqlType> types;
  private final Reservation reservation;
  private final SelectedChunk unseen;
  private GroupTable table;

  public SeenRows(List<SqlType> types, MemoryBudget memory) {
    this.types = types;
    reservation = new Reservation(memory);
    unseen = new SelectedChunk(types);
    table = new GroupTable(types);
  }

  /** The rows that have not come before, which may be none. */
  public Chunk unseen(Chunk chunk) {
    table.findOrAdd(chunk);
    reservation.cover(table.retainedBytes());
    return unseen.select(chunk, table.newRows(), table.newRowCount());
  }

  public void release() {
    if (reservation.release()) {
      table = new GroupTable(types);
    }
    table.clear();
  }
}
