package dev.quarry.types.vector;

/**
 * Some rows, column by column. A chunk and its vectors belong to whoever made them: others only
 * read them, and only until they ask the maker for the next chunk.
 */
public abstract class Chunk {
  /** The rows that an operator aims to pass at a time: a few columns of them stay in the cache. */
  public static final int CAPACITY = 2048;

  public abstract int size();

  public abstract int width();

  /** One column, with exactly {@link #size} rows. It may be decoded or copied on first use. */
  public abstract Vector column(int index);

  /** Fills {@code target} with some rows of a column, without producing the other rows. */
  public void gather(int column, int[] rows, int count, Vector target) {
    target.gather(column(column), rows, count);
  }
}
