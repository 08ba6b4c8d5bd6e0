package dev.quarry.expression;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** How far a statement has come. Its workers count, and any thread may look. */
public final class Progress {
  /**
   * A part of a statement that is not measured by its plan.
   *
   * @param total an estimate, in the units of {@code done}
   */
  public record Stage(String name, long total, LongSupplier done) {}

  private final AtomicLong rowsRead = new AtomicLong();
  private long maxRowsRead = Long.MAX_VALUE;
  private volatile @Nullable Stage stage;

  public void reset() {
    rowsRead.setPlain(0);
    if (stage != null) {
      stage = null;
    }
  }

  public void setMaxRowsRead(long rows) {
    maxRowsRead = rows;
  }

  /** Fails the statement once it is past its quota. */
  public void countRowsRead(int rows) {
    if (rowsRead.addAndGet(rows) > maxRowsRead) {
      throw new SqlException(ErrorCode.QUOTA_EXCEEDED, "quarry_max_rows_read", maxRowsRead);
    }
  }

  public long rowsRead() {
    return rowsRead.get();
  }

  public void begin(Stage next) {
    stage = next;
  }

  /** Begins a stage that will read about so many rows. */
  public void beginReading(String name, long rows) {
    long before = rowsRead();
    begin(new Stage(name, rows, () -> rowsRead() - before));
  }

  public @Nullable Stage stage() {
    return stage;
  }
}
