package dev.quarry.operators.spill;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.operators.Resources;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one structure holds, and the file that it spills to. It is a reservation that can
 * say no. One thread at a time changes it.
 */
public final class Workspace {
  /** An array that grows is briefly there three times over, so no structure takes more. */
  private static final int LARGEST_SHARE = 3;

  /** Large structures leave this share of the budget to small ones, and those that cannot spill. */
  private static final int SPARED_SHARE = 4;

  /** A structure below this share of the budget is a small one. */
  private static final int SMALL_SHARE = 64;

  /** The memory of a hash table or a sort, as a multiple of that of its rows. */
  private static final int GROWTH = 3;

  private final Resources resources;
  private final EvaluationContext context;
  private final Reservation reservation;
  private @Nullable SpillFile file;

  public Workspace(Resources resources, EvaluationContext context) {
    this.resources = resources;
    this.context = context;
    reservation = new Reservation(resources.memory());
  }

  /** Reserves the memory of a structure of that size, or else says that it should spill. */
  public boolean fits(long bytes, long rows) {
    long limit = resources.memory().limit();
    return rows <= resources.spill().maxRowsInMemory()
        && bytes <= limit / LARGEST_SHARE
        && reservation.tryCover(bytes, bytes < limit / SMALL_SHARE ? 0 : limit / SPARED_SHARE);
  }

  /** Reserves memory that cannot be done without, or fails the statement. */
  public void cover(long bytes) {
    reservation.cover(bytes);
  }

  /** Whether every lane at once can work on so many rows, in what large structures spare. */
  public static boolean isSmallEnough(long bytes, long rows, Resources resources) {
    return rows <= resources.spill().maxRowsInMemory()
        && bytes * GROWTH * resources.workers().parallelism()
            <= resources.memory().limit() / SPARED_SHARE;
  }

  int rowsPerPage() {
    return (int) Math.min(Chunk.CAPACITY, resources.spill().maxRowsInMemory());
  }

  EvaluationContext context() {
    return context;
  }

  SpillFile file() {
    if (file == null) {
      context.requireBlocking();
      file = new SpillFile(resources.spill());
    }
    return file;
  }

  public boolean hasSpilled() {
    return file != null;
  }

  /** Gives the memory back. Returns whether the structure was large enough to have held any. */
  public boolean releaseMemory() {
    return reservation.release();
  }

  /** Also removes the file. */
  public boolean release() {
    boolean wasLarge = releaseMemory();
    SpillFile open = file;
    if (open != null) {
      file = null;
      open.close();
    }
    return wasLarge;
  }
}
