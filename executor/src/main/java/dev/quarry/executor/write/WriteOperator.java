package dev.quarry.executor.write;

import dev.quarry.catalog.TableState;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.Warning;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.WouldBlock;
import dev.quarry.operators.Operator;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Feeds all of its input to a table's writer. */
abstract class WriteOperator implements Operator {
  /** A statement that writes more than this is too long for a thread that must not be held up. */
  private static final int SHORT_STATEMENT_ROWS = 500;

  final Table table;
  final TableState state;
  final WriteContext context;
  final Transaction transaction;
  final TableWriter writer;

  /** By how much the table has grown. */
  long addedRows;

  private final Operator input;
  private boolean done;

  WriteOperator(Operator input, Table table, WriteContext context) {
    this.input = input;
    this.table = table;
    this.context = context;
    state = context.session.catalog().state(table);
    transaction = context.session.transaction();
    writer = new TableWriter(table, transaction);
  }

  abstract void write(Chunk chunk);

  @Override
  public void open() {
    context.resetCounts();
    addedRows = 0;
    done = false;
    input.open();
  }

  @Override
  public final @Nullable Chunk next(int wanted) {
    while (!done) {
      context.evaluation.setRowsBefore(context.inputRows);
      context.evaluation.checkCancelled();
      Chunk chunk = input.next(Chunk.CAPACITY);
      if (chunk == null) {
        context.session.recordWrites(state, addedRows, context.affectedRows);
        done = true;
      } else if (context.inputRows + chunk.size() > SHORT_STATEMENT_ROWS
          && !transaction.mayBlock()) {
        throw WouldBlock.INSTANCE;
      } else {
        write(chunk);
      }
    }
    return null;
  }

  /** Points the first {@code count} targets at the chunk's first columns. */
  static void takeColumns(Chunk chunk, int count, Vector[] targets) {
    for (int i = 0; i < count; i++) {
      targets[i] = chunk.column(i);
    }
  }

  /** Fails the statement on a duplicate, or with a savepoint undoes the row and warns. */
  final void reject(
      Index index, Vector[] columns, int row, Transaction.@Nullable Savepoint rowStart) {
    if (rowStart == null) {
      throw Duplicates.error(table, index, columns, row);
    }
    transaction.rollbackTo(rowStart);
    context.duplicates++;
    context.evaluation.report(
        Warning.Level.WARNING,
        ErrorCode.DUPLICATE_ENTRY,
        Duplicates.arguments(table, index, columns, row));
  }

  @Override
  public final void close() {
    input.close();
  }
}
