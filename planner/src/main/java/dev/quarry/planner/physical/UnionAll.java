package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/** The rows of each input in turn. All have the output's types, position by position. */
public record UnionAll(List<PhysicalPlan> inputs, List<ColumnRef> output, double rows)
    implements PhysicalPlan {}
