package dev.quarry.files;

import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/** One reading of a file's rows, in their order. */
public interface FileScan extends AutoCloseable {
  /** A chunk that is not empty and is valid until the next call, or null from the end on. */
  @Nullable Chunk next();

  @Override
  void close();
}
