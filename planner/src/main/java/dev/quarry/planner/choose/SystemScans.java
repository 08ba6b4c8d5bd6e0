package dev.quarry.planner.choose;

import dev.quarry.catalog.schema.Column;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.planner.cost.Costs;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.planner.physical.SystemScan;
import dev.quarry.types.TypeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans the reading of a system table, so that only the names that a query asks for are looked at.
 */
final class SystemScans {
  /** A schema may have thousands of tables, so a pass over them is to lose against many lookups. */
  private static final double PASS_COST = 1e9;

  private SystemScans() {}

  static Candidate plan(LogicalScan scan, List<Expression> conditions, double rows) {
    Set<ColumnRef> row = Set.copyOf(scan.output());
    List<SystemScan.Lookup> lookups = new ArrayList<>();
    for (int i = 0; i < scan.columns().size(); i++) {
      Column column = scan.columns().get(i);
      ColumnRef value = scan.output().get(i);
      if (column.type().kind() != TypeKind.VARCHAR) {
        continue;
      }
      List<Expression> values = allowedByAll(conditions, value, row);
      if (values != null) {
        lookups.add(new SystemScan.Lookup(column, values, false));
      } else {
        conditions.stream()
            .filter(condition -> isLike(condition, value))
            .findAny()
            .ifPresent(
                like ->
                    lookups.add(
                        new SystemScan.Lookup(column, like.arguments().subList(1, 2), true)));
      }
    }
    SystemScan node = new SystemScan(scan.table(), scan.columns(), scan.output(), lookups, rows);
    boolean passes =
        !scan.table().secondaryIndexes().isEmpty() && node.keyLookups().findAny().isEmpty();
    return new Candidate(node, passes ? PASS_COST : Costs.SEEK);
  }

  private static boolean isLike(Expression condition, ColumnRef column) {
    List<Expression> arguments = condition.arguments();
    return Expressions.isCall(condition, "like")
        && arguments.size() == 2
        && arguments.get(0).equals(column)
        && arguments.get(1) instanceof Constant
        && arguments.get(1).type().collation() == column.type().collation();
  }

  /** The values that a column may have in a row that passes all the conditions; null for any. */
  private static @Nullable List<Expression> allowedByAll(
      List<Expression> conditions, ColumnRef column, Set<ColumnRef> row) {
    return conditions.stream()
        .map(condition -> allowedBy(condition, column, row))
        .filter(Objects::nonNull)
        .min(Comparator.comparingInt(List::size))
        .orElse(null);
  }

  private static @Nullable List<Expression> allowedBy(
      Expression condition, ColumnRef column, Set<ColumnRef> row) {
    List<Expression> alternatives = Expressions.disjuncts(condition);
    if (alternatives.size() == 1) {
      Restriction restriction = Restriction.of(condition, row);
      return restriction != null
              && restriction.column().equals(column)
              && restriction.kind() == Restriction.Kind.EQUAL
              && !restriction.orNull()
          ? restriction.values()
          : null;
    }
    List<Expression> values = new ArrayList<>();
    for (Expression alternative : alternatives) {
      List<Expression> allowed = allowedByAll(Expressions.conjuncts(alternative), column, row);
      if (allowed == null) {
        return null;
      }
      values.addAll(allowed);
    }
    return values;
  }
}
