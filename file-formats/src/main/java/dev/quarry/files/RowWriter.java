package dev.quarry.files;

import dev.quarry.types.vector.Chunk;
import java.io.IOException;

/** Writes a result in one format. It does not close its stream. */
public interface RowWriter {
  void write(Chunk rows) throws IOException;

  /** Writes all that is held back. A Parquet file takes no rows after that. */
  void finish() throws IOException;
}
