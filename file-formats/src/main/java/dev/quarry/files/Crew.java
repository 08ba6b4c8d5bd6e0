package dev.quarry.files;

import dev.quarry.types.memory.MemoryBudget;
import java.util.function.IntConsumer;

/** The threads and the memory that a statement lends to the reading of a file. */
public interface Crew {
  int size();

  /** Runs a task for each number below {@code count}, unless the statement has been cancelled. */
  void runAll(int count, IntConsumer task);

  MemoryBudget memory();
}
