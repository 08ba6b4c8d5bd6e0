package dev.quarry.types.memory;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;

/** The part of a budget that one structure holds. Used by one thread at a time. */
public final class Reservation {
  /** Reserving in whole steps keeps small statements off the shared counter. */
  private static final long STEP = 64 << 10;

  private final MemoryBudget budget;
  private long held;

  public Reservation(MemoryBudget budget) {
    this.budget = budget;
  }

  /** Grows the reservation to cover a structure of that size, or fails the statement. */
  public void cover(long bytes) {
    if (!tryCover(bytes, 0)) {
      throw new SqlException(ErrorCode.OUT_OF_MEMORY, bytes);
    }
  }

  /** Grows the reservation only if that leaves {@code spared} bytes of the budget free. */
  public boolean tryCover(long bytes, long spared) {
    long more = bytes / STEP * STEP - held;
    if (more > 0) {
      if (!budget.tryReserve(more, spared)) {
        return false;
      }
      held += more;
    }
    return true;
  }

  /** Gives everything back. Returns whether the structure was large enough to have held any. */
  public boolean release() {
    if (held == 0) {
      return false;
    }
    budget.release(held);
    held = 0;
    return true;
  }
}
