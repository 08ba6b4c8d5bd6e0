package dev.quarry.coprocessor.scan;

import dev.quarry.catalog.schema.Index;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.WouldBlock;

/** A session's transaction, with a count of what its running statement has read from the rows. */
public final class TableAccess implements Entries {
  /** A statement that reads more than this is not a short one. */
  private static final int SHORT_STATEMENT_ROWS = 2000;

  private final Transaction transaction;

  /** Lanes may lose each other's updates: by then the statement is long anyway. */
  private long rowsRead;

  public TableAccess(Transaction transaction) {
    this.transaction = transaction;
  }

  public Transaction transaction() {
    return transaction;
  }

  @Override
  public Cursor openCursor(ReadMode mode) {
    return transaction.openCursor(mode);
  }

  @Override
  public void checkReadable(Index index) {
    index.checkReadableAt(transaction.snapshot().version());
  }

  @Override
  public boolean areAmended() {
    return transaction.hasAmendedSnapshot();
  }

  public void beginStatement() {
    rowsRead = 0;
  }

  public boolean hasReadMuch() {
    return rowsRead > SHORT_STATEMENT_ROWS;
  }

  /** Stops a statement that has turned out too long for a thread that must not be held up. */
  @Override
  public void countRows(int rows) {
    rowsRead += rows;
    if (hasReadMuch() && !transaction.mayBlock()) {
      throw WouldBlock.INSTANCE;
    }
  }
}
