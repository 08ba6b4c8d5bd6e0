package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes one projection of two, unless that would compute something twice. */
final class ProjectionMerging {
  /** Keeps a long chain of projections from becoming one very deep expression. */
  private static final int MAX_INLINED_PARTS = 200;

  private ProjectionMerging() {}

  static LogicalPlan apply(LogicalPlan node) {
    if (!(node instanceof LogicalProject upper && upper.input() instanceof LogicalProject lower)) {
      return node;
    }
    Map<ColumnRef, Expression> definitions = lower.definitions();
    if (!Lists.allMatch(lower.expressions(), Expression::isDeterministic)) {
      return node;
    }
    List<ColumnRef> uses = new ArrayList<>();
    upper.expressions().forEach(expression -> expression.addColumnsTo(uses));
    Set<ColumnRef> seen = new HashSet<>();
    for (ColumnRef use : uses) {
      Expression definition = definitions.get(use);
      if (definition != null
          && !definition.arguments().isEmpty()
          && (!seen.add(use) || definition.size() > MAX_INLINED_PARTS)) {
        return node;
      }
    }
    return upper
        .mapExpressions(expression -> Expressions.substitute(expression, definitions))
        .withInputs(lower.inputs());
  }
}
