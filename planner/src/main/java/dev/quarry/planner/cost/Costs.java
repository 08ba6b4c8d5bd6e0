package dev.quarry.planner.cost;

/** What the executor's work costs, in rough nanoseconds of one core. */
public final class Costs {
  /** Reading one row by its key. */
  public static final double POINT_READ = 3_000;

  /** Placing a cursor at the start of a range. */
  public static final double SEEK = 4_000;

  /** What a distant store adds to each of those, in proportion to its slower steps. */
  public static final double ROUND_TRIP = 100_000;

  /** Stepping a cursor to the next row or index entry. */
  public static final double NEXT_ROW = 250;

  /** Starting a scan of a whole table. It also stands for the risk that a small table grows. */
  public static final double FULL_SCAN_START = 50_000;

  /** Reading a row from the column copy, and filtering it. */
  public static final double COLUMN_ROW = 2;

  /** Passing a row on from a join. */
  public static final double JOINED_ROW = 8;

  public static final double HASH_AGGREGATE_ROW = 25;
  public static final double STREAM_AGGREGATE_ROW = 5;

  /** The most that a statement may cost and still be run without handing it to a worker. */
  public static final double SMALL_STATEMENT = 1_000_000;

  private static final double BUILD_ROW = 15;

  /** Low, because run-time filters drop most rows that would not match before they are probed. */
  private static final double PROBE_ROW = 2;

  private static final double COMPARISON = 10;

  /** A hash table of more rows than this no longer fits in a core's caches. */
  private static final double CACHED_ROWS = 100_000;

  private Costs() {}

  /** A join that builds on its smaller side. Without keys it tries every pair. */
  public static double join(double leftRows, double rightRows, boolean hasKeys) {
    double built = Math.min(leftRows, rightRows);
    if (!hasKeys) {
      return built * BUILD_ROW + leftRows * rightRows * COMPARISON;
    }
    double missPenalty = 1 + built / (built + CACHED_ROWS);
    return missPenalty * (built * BUILD_ROW + Math.max(leftRows, rightRows) * PROBE_ROW);
  }

  /** Ordering rows, of which only the first {@code kept} are wanted. */
  public static double sort(double rows, double kept) {
    double sorted = Math.min(rows, kept);
    return COMPARISON * (rows + sorted * Math.log(sorted + 1) / Math.log(2));
  }
}
