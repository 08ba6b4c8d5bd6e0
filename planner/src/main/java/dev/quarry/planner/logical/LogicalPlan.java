package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An immutable tree of relational operators.
 *
 * <p>Columns are found by id, so the order of a node's output means nothing, and a rewrite may
 * change it or add to it. A column that no input produces belongs to an enclosing {@link
 * LogicalApply}.
 */
public sealed interface LogicalPlan
    permits LogicalScan,
        LogicalValues,
        LogicalFile,
        LogicalFilter,
        LogicalProject,
        LogicalJoin,
        LogicalApply,
        LogicalAggregate,
        LogicalSort,
        LogicalLimit,
        LogicalSingleRow,
        LogicalUnion,
        LogicalWindow,
        LogicalUnnest,
        LogicalRecursion,
        LogicalLet,
        LogicalWorkTable {
  List<ColumnRef> output();

  default List<LogicalPlan> inputs() {
    return List.of();
  }

  default LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return this;
  }

  /** Everything through which this node itself reads columns. */
  default List<? extends Expression> reads() {
    return List.of();
  }

  /** Replaces the expressions that this node evaluates on its inputs' rows. */
  default LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
    return this;
  }

  /** Replaces each input, and returns this same node if none changed. */
  default LogicalPlan mapInputs(UnaryOperator<LogicalPlan> change) {
    List<LogicalPlan> inputs = inputs();
    List<LogicalPlan> changed = Lists.mapOrKeep(inputs, change);
    return changed == inputs ? this : withInputs(changed);
  }

  /** Applies a rewrite to every node, inputs first. */
  default LogicalPlan rewrite(UnaryOperator<LogicalPlan> rewrite) {
    return rewrite.apply(mapInputs(input -> input.rewrite(rewrite)));
  }
}
