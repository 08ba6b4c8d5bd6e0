package dev.quarry.executor.write;

import dev.quarry.catalog.Sequence;
import dev.quarry.catalog.schema.Column;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Integers;
import dev.quarry.types.vector.LongVector;

/**
 * Fills in the AUTO_INCREMENT column of one INSERT, leaving the same gaps as InnoDB: a statement
 * whose rows are counted draws ids for all of them at once, and any other draws 1, 2, 4 and so on.
 */
final class IdAssigner {
  private static final long MAX_DRAW = 65_535;

  private final SqlType type;
  private final long max;
  private final Sequence sequence;
  private final WriteContext context;

  /** 0 if they are not known in advance. */
  private final int statementRows;

  private long next;
  private long left;
  private int draws;

  IdAssigner(Column column, Sequence sequence, WriteContext context, int statementRows) {
    type = column.type();
    max = Integers.max(type);
    this.sequence = sequence;
    this.context = context;
    this.statementRows = statementRows;
  }

  /** Has a table's later ids start above a value that was stored in its column. */
  static void noteStored(Sequence sequence, SqlType type, long value) {
    if (value > 0 || type.unsigned()) {
      sequence.raiseTo(value);
    }
  }

  void start() {
    left = 0;
    draws = 0;
  }

  static boolean asksForId(LongVector given, int row, WriteContext context) {
    return given.isNull(row) || (given.get(row) == 0 && context.zeroAsksForId);
  }

  /** The next id. It stays the next until a row is stored with it. */
  long peek() {
    if (left > 0) {
      return next;
    }
    if (draws == 0 && context.forcedId != 0) {
      next = context.forcedId;
      left = Long.MAX_VALUE;
    } else {
      if (statementRows > 0) {
        left = draws == 0 ? statementRows : Math.max(1, statementRows - context.inputRows);
      } else {
        left = Math.min(MAX_DRAW, 1L << Math.min(draws, Short.SIZE));
      }
      next = context.drawnIds.draw(sequence, left, max, context);
    }
    draws++;
    return next;
  }

  void stored(long id, boolean generated) {
    if (generated && id == -1) {
      // InnoDB keeps the highest BIGINT UNSIGNED to say that there are no more.
      throw new SqlException(ErrorCode.AUTO_INCREMENT_EXHAUSTED);
    }
    if (!generated || context.forcedId != 0) {
      noteStored(sequence, type, id);
    }
    if (!generated) {
      context.lastExplicitId = id;
    } else if (context.generatedId == 0) {
      context.generatedId = id;
    }
    boolean reachesNext = (id > 0 || type.unsigned()) && Long.compareUnsigned(id, next) >= 0;
    // The highest id is given again and again, and so ends as a duplicate.
    if (left > 0 && reachesNext) {
      long passed = Long.divideUnsigned(id - next, context.idStep);
      left = Long.compareUnsigned(passed, left) < 0 ? left - passed - 1 : 0;
      next = Sequence.after(id, context.idStep, context.idOffset, max);
    }
  }
}
