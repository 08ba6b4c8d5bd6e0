package dev.quarry.planner.logical;

import com.google.common.collect.Sets;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.types.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Computes columns.
 *
 * @param output one for each expression. A column that is passed on may keep its id
 */
public record LogicalProject(
    LogicalPlan input, List<Expression> expressions, List<ColumnRef> output)
    implements LogicalPlan {
  /** The expression behind each output that is not simply passed on. */
  public Map<ColumnRef, Expression> definitions() {
    Map<ColumnRef, Expression> definitions = new LinkedHashMap<>();
    for (int i = 0; i < output.size(); i++) {
      if (!output.get(i).equals(expressions.get(i))) {
        definitions.put(output.get(i), expressions.get(i));
      }
    }
    return definitions;
  }

  /** Without the columns that are not needed, unless computing them sets a variable. */
  public LogicalProject keeping(Set<ColumnRef> needed) {
    Set<ColumnRef> kept = needed;
    for (int i = 0; i < output.size(); i++) {
      if (expressions.get(i).anyMatch(this::isComputedUnread)) {
        kept = Sets.union(kept, Set.of(output.get(i))).immutableCopy();
      }
    }
    return kept.containsAll(output)
        ? this
        : new LogicalProject(
            input, Plans.keep(expressions, output, kept), Plans.keep(output, output, kept));
  }

  @Override
  public List<LogicalPlan> inputs() {
    return List.of(input);
  }

  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalProject(newInputs.get(0), expressions, output);
  }

  @Override
  public List<? extends Expression> reads() {
    return expressions;
  }

  @Override
  public LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
    return new LogicalProject(input, Lists.map(expressions, change), output);
  }

  /**
   * As in MySQL, a stored function whose value nobody reads is not called if its query can be
   * merged.
   */
  private boolean isComputedUnread(Expression part) {
    return part instanceof FunctionCall call
        && call.function().has(ScalarFunction.Trait.ROW_BY_ROW)
        && !(call.function().has(ScalarFunction.Trait.RUNS_STATEMENTS) && givesTableRows(input));
  }

  private static boolean givesTableRows(LogicalPlan plan) {
    boolean passesRows =
        plan instanceof LogicalProject
            || plan instanceof LogicalFilter
            || plan instanceof LogicalSort
            || plan instanceof LogicalApply;
    return plan instanceof LogicalScan
        || plan instanceof LogicalJoin
        || (passesRows && givesTableRows(plan.inputs().get(0)));
  }
}
