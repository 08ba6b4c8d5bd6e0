package dev.quarry.files;

import dev.quarry.types.vector.Chunk;
import java.io.IOException;

/** Writes a result in one format. It does not close its stream. */
public interface RowWriter {
  void write(Chunk rows) throws IOException;

  /** Writes all that is held back, after the last row. */
  void finish() throws IOException;

  /** Passes on those of the rows so far that the format allows, and no part of a row. */
  default void flush() throws IOException {}
}
