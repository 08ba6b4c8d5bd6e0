package dev.quarry.operators.join;

/**
 * Which part of a join's rows a hash table holds, and what is known of the rest.
 *
 * @param level how often the rows have been divided. At {@link Partitions#LEVELS} they are not
 *     divided again
 * @param othersHaveNullKey whether a built row of another share has a NULL key
 */
record Share(int level, boolean maySpill, boolean othersHaveNullKey) {
  static final Share WHOLE = new Share(0, true, false);

  /** Then there are other built rows. */
  boolean isPart() {
    return level > 0;
  }

  Share inMemory() {
    return new Share(level, false, othersHaveNullKey);
  }
}
