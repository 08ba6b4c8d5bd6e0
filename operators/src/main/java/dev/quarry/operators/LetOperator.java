package dev.quarry.operators;

import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/** Fills a work table, and then returns the rows of a body that scans it. */
public final class LetOperator implements Operator {
  private final Operator definition;
  private final SharedRows table;
  private final Operator body;

  public LetOperator(Operator definition, SharedRows table, Operator body) {
    this.definition = definition;
    this.table = table;
    this.body = body;
  }

  @Override
  public void open() {
    definition.open();
    for (Chunk chunk = definition.next(Chunk.CAPACITY);
        chunk != null;
        chunk = definition.next(Chunk.CAPACITY)) {
      table.store.appendWithinBudget(chunk);
    }
    definition.close();
    body.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    return body.next(wanted);
  }

  @Override
  public void close() {
    definition.close();
    body.close();
    table.release();
  }
}
