package dev.quarry.expression.window;

/** What a window call computes. */
public enum WindowFunction {
  ROW_NUMBER,
  RANK,
  DENSE_RANK,
  PERCENT_RANK,
  CUME_DIST,
  /** Takes the number of buckets. */
  NTILE,
  /** Takes the value, the distance and the default. */
  LAG,
  LEAD,
  FIRST_VALUE,
  LAST_VALUE,
  /** Takes the value and its position in the frame. */
  NTH_VALUE,
  /** An aggregate function over the frame. */
  AGGREGATE;

  public boolean readsFrame() {
    return this == FIRST_VALUE || this == LAST_VALUE || this == NTH_VALUE || this == AGGREGATE;
  }
}
