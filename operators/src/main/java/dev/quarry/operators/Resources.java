package dev.quarry.operators;

import dev.quarry.operators.spill.SpillSpace;
import dev.quarry.types.memory.MemoryBudget;

/** What the statements of one database share while they run. */
public record Resources(MemoryBudget memory, Workers workers, SpillSpace spill) {
  /** The same resources, with counts of their own of what is taken through them. */
  public Resources metered() {
    return new Resources(memory.metered(), workers, spill.metered());
  }
}
