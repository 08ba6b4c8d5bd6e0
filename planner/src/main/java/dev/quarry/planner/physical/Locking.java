package dev.quarry.planner.physical;

/**
 * Whether a scan reads its snapshot, or locks rows and reads their newest versions.
 *
 * @param keepsOnlyMatches whether a row that fails the filter directly above the scan is unlocked
 *     again
 */
public record Locking(Mode mode, OnConflict onConflict, boolean keepsOnlyMatches) {
  public static final Locking NONE = new Locking(Mode.NONE, OnConflict.WAIT, false);
  public static final Locking SHARED = new Locking(Mode.SHARED, OnConflict.WAIT, false);
  public static final Locking EXCLUSIVE = new Locking(Mode.EXCLUSIVE, OnConflict.WAIT, false);

  /** The lock taken on each row. */
  public enum Mode {
    NONE,
    SHARED,
    EXCLUSIVE
  }

  /** What happens at a row that someone else has locked. */
  public enum OnConflict {
    WAIT,
    /** Waits only if the row, as last committed, passes the filter directly above the scan. */
    WAIT_IF_MATCHING,
    NOWAIT,
    SKIP_LOCKED
  }
}
