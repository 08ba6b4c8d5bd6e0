package dev.quarry.planner.physical;

/** Whether a scan reads its snapshot, or locks rows and reads their newest versions. */
public record Locking(Mode mode, OnConflict onConflict) {
  public static final Locking NONE = new Locking(Mode.NONE, OnConflict.WAIT);
  public static final Locking SHARED = new Locking(Mode.SHARED, OnConflict.WAIT);
  public static final Locking EXCLUSIVE = new Locking(Mode.EXCLUSIVE, OnConflict.WAIT);

  /** The lock taken on each row. */
  public enum Mode {
    NONE,
    SHARED,
    EXCLUSIVE
  }

  /** What happens at a row that someone else has locked. */
  public enum OnConflict {
    WAIT,
    NOWAIT,
    SKIP_LOCKED
  }
}
