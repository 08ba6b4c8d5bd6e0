package dev.quarry.planner.rewrite;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.bind.Definitions;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.LogicalSort;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.List;

/**
 * Where a filter or a sort of a table computes what one of its indexed, generated columns holds,
 * reads that column instead, so that the index can serve.
 */
final class IndexedExpressions {
  private final ColumnIds ids;
  private final PlanningContext context;

  IndexedExpressions(ColumnIds ids, PlanningContext context) {
    this.ids = ids;
    this.context = context;
  }

  LogicalPlan apply(LogicalPlan node) {
    if (!(node instanceof LogicalFilter || node instanceof LogicalSort)) {
      return node;
    }
    LogicalPlan below = node.inputs().get(0);
    LogicalPlan result = node;
    if ((below instanceof LogicalFilter ? below.inputs().get(0) : below)
        instanceof LogicalScan scan) {
      for (Index index : scan.table().ordinaryIndexes()) {
        for (IndexPart part : index.parts()) {
          if (part.column().generation() != null && index.visible()) {
            result = reading(part.column(), result);
          }
        }
      }
    }
    return result;
  }

  private LogicalPlan reading(Column column, LogicalPlan node) {
    LogicalScan scan = Plans.scans(node).get(0);
    Expression formula = Definitions.formula(column, scan, ids, context);
    if (formula.arguments().isEmpty() || !holdsExactly(column.type(), formula)) {
      return node;
    }
    ColumnRef known = scan.outputFor(column);
    ColumnRef stored =
        known != null ? known : ids.create(column.name(), column.type(), column.nullable());
    LogicalPlan changed =
        node.mapExpressions(each -> each.rewrite(part -> part.equals(formula) ? stored : part));
    if (known != null || !Expressions.columnsOf(changed.reads()).contains(stored)) {
      return changed;
    }
    LogicalScan wider =
        scan.withColumns(
            Plans.concat(scan.columns(), List.of(column)),
            Plans.concat(scan.output(), List.of(stored)));
    return changed.rewrite(each -> each == scan ? wider : each);
  }

  /**
   * Whether storing a value neither rounds nor pads it. What is computed from a TIMESTAMP depends
   * on the time zone of the session that wrote it.
   */
  private static boolean holdsExactly(SqlType column, Expression formula) {
    SqlType value = formula.type();
    boolean sameValues =
        column.kind().isInteger()
            ? value.kind().isInteger()
            : column.kind().isString()
                ? column.kind() != TypeKind.CHAR || column.equals(value)
                : column.kind() == value.kind() && column.scale() == value.scale();
    return sameValues
        && Expressions.areInterchangeable(column, value)
        && !formula.anyMatch(part -> part.type().kind() == TypeKind.TIMESTAMP);
  }
}
