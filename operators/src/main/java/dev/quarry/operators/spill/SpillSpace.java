package dev.quarry.operators.spill;

import java.nio.file.Path;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/**
 * Where temporary files go.
 *
 * @param directory asked again as a file grows, so that it can refuse once the disk is nearly full
 * @param maxRowsInMemory a structure with more rows spills even if there is memory for it
 */
public record SpillSpace(Supplier<Path> directory, long maxRowsInMemory, LongAdder bytesWritten) {
  public SpillSpace(Supplier<Path> directory, long maxRowsInMemory) {
    this(directory, maxRowsInMemory, new LongAdder());
  }

  /** The same place, with a count of its own. */
  public SpillSpace metered() {
    return new SpillSpace(directory, maxRowsInMemory);
  }
}
