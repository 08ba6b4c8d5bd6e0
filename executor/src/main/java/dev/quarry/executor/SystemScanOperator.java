package dev.quarry.executor;

import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.SystemScan;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Reads a table that the engine computes. */
final class SystemScanOperator implements Operator {
  private final SystemScan scan;
  private final SystemRows source;
  private boolean done;

  SystemScanOperator(SystemScan scan, SystemRows source) {
    this.scan = scan;
    this.source = source;
  }

  @Override
  public void open() {
    done = false;
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (done) {
      return null;
    }
    done = true;
    Chunk all = source.of(scan.table());
    Vector[] columns =
        scan.columns().stream()
            .map(column -> all.column(scan.table().position(column)))
            .toArray(Vector[]::new);
    return all.size() == 0 ? null : new ColumnChunk(all.size(), columns);
  }

  @Override
  public void close() {}
}
