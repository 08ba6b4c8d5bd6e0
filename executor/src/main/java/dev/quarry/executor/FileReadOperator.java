package dev.quarry.executor;

import static java.util.Objects.requireNonNull;

import dev.quarry.files.FileScan;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.FileRead;
import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of FILE() in their order. It is one lane, and the file's reader spreads the
 * parsing over the cores.
 */
final class FileReadOperator implements Operator {
  private final FileRead plan;
  private final StatementCrew crew;
  private @Nullable FileScan scan;

  FileReadOperator(FileRead plan, StatementCrew crew) {
    this.plan = plan;
    this.crew = crew;
  }

  @Override
  public void open() {
    close();
    scan = plan.file().scan(plan.positions(), crew);
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    crew.context().checkCancelled();
    Chunk rows = requireNonNull(scan).next();
    if (rows != null) {
      crew.context().progress().countRowsRead(rows.size());
    }
    return rows;
  }

  @Override
  public void close() {
    FileScan open = scan;
    scan = null;
    if (open != null) {
      open.close();
    }
  }
}
