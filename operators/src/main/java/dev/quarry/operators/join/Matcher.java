package dev.quarry.operators.join;

import dev.quarry.types.vector.Chunk;

/** Finds, for the rows of a probe chunk, the rows of the other side that may match them. */
interface Matcher {
  void open();

  /** Whether no probe row can match, so that some types of join need not read any. */
  boolean isEmpty();

  /**
   * Starts on a chunk.
   *
   * @param outcomes of the probe rows; it may mark some as unknown, and may skip matched ones when
   *     the join needs no pairs
   */
  void start(Chunk probe, Outcomes outcomes);

  /** Replaces the pairs with the next ones. Returns false when the chunk has no more. */
  boolean next(Pairs pairs, int wanted);

  /** The rows that the last pairs point into. */
  Chunk otherRows();

  void close();
}
