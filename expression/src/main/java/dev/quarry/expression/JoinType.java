package dev.quarry.expression;

/** What a join makes of a left row and the right rows that match it. */
public enum JoinType {
  /** Each pair. */
  INNER,
  /** Each pair, or the left row with NULLs if nothing matches. */
  LEFT_OUTER,
  /** The left row, if anything matches. */
  SEMI,
  /** The left row, if nothing matches. */
  ANTI,
  /** The left row and one more column, the mark, that says whether anything matches. */
  MARK;

  public boolean outputsRight() {
    return this == INNER || this == LEFT_OUTER;
  }
}
