package dev.quarry.operators.sort;

/**
 * The places in an order that must get their rows. Every other row need only lie on the right side
 * of them, and after the earlier rows that it ties with.
 */
record Wanted(long from, long to) {
  static final Wanted ALL = new Wanted(0, Long.MAX_VALUE);

  boolean overlaps(int start, int end) {
    return start < to && end > from;
  }
}
