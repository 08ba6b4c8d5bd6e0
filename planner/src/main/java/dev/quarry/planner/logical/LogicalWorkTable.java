package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/** The last round's rows of the {@link LogicalRecursion} with that id. */
public record LogicalWorkTable(int id, List<ColumnRef> output) implements LogicalPlan {}
