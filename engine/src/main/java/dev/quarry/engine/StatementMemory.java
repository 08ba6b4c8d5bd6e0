package dev.quarry.engine;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What a session's statements and user variables take of the budget that all sessions share. */
final class StatementMemory implements LongConsumer {
  /** For the tree and the plans that a prepared statement keeps. */
  private static final int KEPT_PER_BYTE_OF_TEXT = 16;

  private final MemoryBudget budget;
  private final Reservation running;
  private final Set<PreparedStatement> kept = new HashSet<>();
  private long runningBytes;
  private long variableBytes;

  StatementMemory(MemoryBudget budget) {
    this.budget = budget;
    running = new Reservation(budget);
  }

  /** Takes an estimate for the running statement, and fails it if that does not fit. */
  @Override
  public void accept(long bytes) {
    running.cover(bytes);
    runningBytes = bytes;
  }

  long runningBytes() {
    return runningBytes;
  }

  void endStatement() {
    runningBytes = 0;
    running.release();
  }

  /** One session's variables leave at least half of the budget to others. */
  void growVariables(long bytes) {
    if (bytes <= 0) {
      budget.release(-bytes);
    } else if (variableBytes + bytes > budget.limit() / 2) {
      throw new SqlException(ErrorCode.OUT_OF_MEMORY, bytes);
    } else {
      budget.reserve(bytes);
    }
    variableBytes += bytes;
  }

  void keep(PreparedStatement prepared) {
    budget.reserve(sizeOf(prepared));
    kept.add(prepared);
  }

  void drop(@Nullable PreparedStatement prepared) {
    if (prepared != null && kept.remove(prepared)) {
      budget.release(sizeOf(prepared));
    }
  }

  void dropAll() {
    List.copyOf(kept).forEach(this::drop);
  }

  private static long sizeOf(PreparedStatement prepared) {
    return (long) KEPT_PER_BYTE_OF_TEXT * prepared.text.bytes().remaining();
  }
}
