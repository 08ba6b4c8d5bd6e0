package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.types.ResultColumn;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A statement as a logical plan.
 *
 * @param output the plan's columns that the client or the write takes, in order
 * @param write puts the statement's write, if it has one, on the physical plan of its rows
 */
public record BoundStatement(
    LogicalPlan plan,
    List<ColumnRef> output,
    List<ResultColumn> columns,
    UnaryOperator<PhysicalPlan> write) {}
