package dev.quarry.executor;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.files.Crew;
import dev.quarry.operators.Resources;
import dev.quarry.types.memory.MemoryBudget;
import java.util.function.IntConsumer;

/** Lends a statement's threads and memory to the reading of a file. */
public record StatementCrew(Resources resources, EvaluationContext context, boolean parallel)
    implements Crew {
  @Override
  public int size() {
    return parallel ? resources.workers().parallelism() : 1;
  }

  @Override
  public void runAll(int count, IntConsumer task) {
    context.checkCancelled();
    resources.workers().runAll(count, context, task);
  }

  @Override
  public MemoryBudget memory() {
    return resources.memory();
  }
}
