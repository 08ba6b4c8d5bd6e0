package dev.quarry.operators;

import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * A source of chunks, holding the state of one execution. After {@link #close} it can be opened
 * again, with new parameters or a new outer row, and reuses its buffers.
 *
 * <p>A parallel pipeline is several chains of operators, called lanes. The statement's own thread
 * opens and closes all of them, and anything that must wait for every lane happens in {@code open}.
 * So {@code next}, which runs on any thread, never waits for another lane.
 */
public interface Operator {
  void open();

  /**
   * Returns a chunk that is not empty and is valid until the next call, or null at the end and from
   * then on.
   *
   * @param wanted the rows that the caller can use, at most {@link Chunk#CAPACITY}. A scan reads
   *     and locks no more than that; other operators may return more
   */
  @Nullable Chunk next(int wanted);

  /** Releases cursors and memory. It is also called after a failure, and when not open. */
  void close();
}
