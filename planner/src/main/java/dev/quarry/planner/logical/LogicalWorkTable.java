package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * The rows of the {@link LogicalLet} with that id, or the last round's of the {@link
 * LogicalRecursion}.
 */
public record LogicalWorkTable(int id, List<ColumnRef> output) implements LogicalPlan {}
