package dev.quarry.operators;

import dev.quarry.types.memory.MemoryBudget;

/** What the statements of one database share while they run. */
public record Resources(MemoryBudget memory, Workers workers) {}
