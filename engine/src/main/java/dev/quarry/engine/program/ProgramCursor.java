package dev.quarry.engine.program;

import dev.quarry.operators.spill.RowStore;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open cursor: all the rows that its query gave, on disk if they are many. */
public final class ProgramCursor {
  private final List<SqlType> types;
  private final Workspace workspace;
  private final RowStore rows;
  private final RowStore.Cursor place;
  private long fetched;

  public ProgramCursor(List<SqlType> types, Workspace workspace, Supplier<@Nullable Chunk> source) {
    this.types = types;
    this.workspace = workspace;
    rows = new RowStore(types, workspace);
    place = rows.newCursor();
    try {
      for (Chunk chunk = source.get(); chunk != null; chunk = source.get()) {
        rows.appendWithinBudget(chunk);
      }
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  void fetchInto(List<Integer> slots, Frame frame) {
    if (slots.size() != types.size()) {
      throw new SqlException(ErrorCode.WRONG_FETCH_COUNT);
    }
    if (fetched == rows.size()) {
      throw new SqlException(ErrorCode.NO_DATA);
    }
    int row = place.moveTo(fetched++);
    for (int i = 0; i < slots.size(); i++) {
      frame.assign(slots.get(i), place.page().column(i), row, types.get(i));
    }
  }

  void close() {
    workspace.release();
  }
}
