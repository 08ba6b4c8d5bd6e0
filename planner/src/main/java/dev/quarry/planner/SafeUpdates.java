package dev.quarry.planner;

import dev.quarry.catalog.schema.Index;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.SpecialForm;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Statement;
import dev.quarry.planner.bind.Binding;
import dev.quarry.planner.bind.BoundStatement;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.planner.rewrite.Rewriter;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** {@code sql_safe_updates}: an UPDATE or DELETE needs a LIMIT, or a condition on a key. */
public final class SafeUpdates {
  private SafeUpdates() {}

  /** Fails with error 1175 if the statement is such a write and has neither. */
  public static void check(Statement statement, PlanningContext context) {
    Dml.Target target =
        statement instanceof Dml.Update update
            ? update.target()
            : statement instanceof Dml.Delete delete ? delete.target() : null;
    if (target == null || target.limit() != null) {
      return;
    }
    Binding binding = new Binding(context);
    BoundStatement bound = binding.bind(statement);
    LogicalPlan plan =
        Rewriter.rewrite(bound.plan(), Set.copyOf(bound.output()), binding.ids(), context);
    Set<ColumnRef> keys = new HashSet<>();
    for (LogicalScan scan : Plans.scans(plan)) {
      scan.table().namedIndexes().stream()
          .filter(Index::visible)
          .map(index -> scan.outputFor(index.parts().get(0).column()))
          .filter(Objects::nonNull)
          .forEach(keys::add);
    }
    if (!isNarrowed(plan, keys)) {
      throw new SqlException(ErrorCode.UPDATE_WITHOUT_KEY);
    }
  }

  /** Whether one of the joined tables is read by a key, or no row can match. */
  private static boolean isNarrowed(LogicalPlan node, Set<ColumnRef> keys) {
    if (node instanceof LogicalValues values) {
      return values.tuples().isEmpty();
    } else if (node instanceof LogicalFilter filter
        && Lists.anyMatch(filter.conditions(), each -> restrictsKey(each, keys))) {
      return true;
    }
    if (node instanceof LogicalJoin join
        && (join.type() == JoinType.INNER || join.type() == JoinType.SEMI)) {
      return Lists.anyMatch(
              join.conditions(),
              each ->
                  Expressions.isCall(each, "=") && Lists.anyMatch(each.arguments(), keys::contains))
          || Lists.anyMatch(join.inputs(), input -> isNarrowed(input, keys));
    }
    return !node.inputs().isEmpty() && isNarrowed(node.inputs().get(0), keys);
  }

  private static boolean restrictsKey(Expression condition, Set<ColumnRef> keys) {
    if (Expressions.isForm(condition, SpecialForm.Form.OR)) {
      return Lists.allMatch(condition.arguments(), each -> restrictsKey(each, keys));
    } else if (Expressions.isForm(condition, SpecialForm.Form.AND)) {
      return Lists.anyMatch(condition.arguments(), each -> restrictsKey(each, keys));
    } else if (Expressions.isCall(condition, "not")) {
      return !Expressions.isCall(condition.arguments().get(0), "like")
          && restrictsKey(condition.arguments().get(0), keys);
    }
    boolean isRange =
        Expressions.isCall(condition, "<>")
            || (Expressions.isCall(condition, "like")
                && !condition.arguments().get(1).toString().matches("(?s)'[%_].*"));
    return isRange
        ? keys.contains(Restriction.withoutWidening(condition.arguments().get(0)))
        : Restriction.of(condition, keys) != null;
  }
}
