package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalLet;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.LogicalWorkTable;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Locking;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Notes the uses of views and common table expressions, each of which has a plan of its own, so as
 * to offer a form of the statement that computes each only once.
 */
final class SharedQueries {
  /** By definition, and each after those that it reads. */
  private final Map<Object, List<BoundQuery>> uses = new LinkedHashMap<>();

  /** All uses of one definition must be told by equal keys, and have the same columns. */
  void add(Object definition, BoundQuery use) {
    uses.computeIfAbsent(definition, unused -> new ArrayList<>()).add(use);
  }

  /** That form, or null if there is nothing worth sharing. */
  @Nullable LogicalPlan shareIn(LogicalPlan statement) {
    if (uses.isEmpty()) {
      return null;
    }
    LogicalPlan plan = statement;
    List<List<BoundQuery>> readersFirst = new ArrayList<>(uses.values());
    Collections.reverse(readersFirst);
    for (List<BoundQuery> copies : readersFirst) {
      if (copies.size() > 1 && isWorthSharing(copies.get(0))) {
        plan = share(copies, plan);
      }
    }
    return plan == statement ? null : plan;
  }

  /**
   * Grouping costs much and leaves few rows to keep, which the costs of plans alone do not tell.
   */
  private static boolean isWorthSharing(BoundQuery use) {
    return groups(use.plan())
        && use.fields().stream().allMatch(field -> field.value() instanceof ColumnRef)
        && Plans.isDeterministic(use.plan())
        && Plans.outerColumns(use.plan()).isEmpty()
        && standsAlone(use.plan());
  }

  private static boolean groups(LogicalPlan node) {
    return node instanceof LogicalAggregate
        || node instanceof LogicalWindow
        || node.inputs().stream().anyMatch(SharedQueries::groups);
  }

  /** Whether it can run before the rest of the statement, and reads the same there. */
  private static boolean standsAlone(LogicalPlan node) {
    return !(node instanceof LogicalWorkTable)
        && !(node instanceof LogicalScan scan && scan.locking().mode() != Locking.Mode.NONE)
        && node.inputs().stream().allMatch(SharedQueries::standsAlone);
  }

  private static LogicalPlan share(List<BoundQuery> copies, LogicalPlan statement) {
    List<BoundQuery> found = new ArrayList<>();
    LogicalPlan body = replace(statement, copies, found);
    if (found.size() < 2) {
      return statement;
    }
    return new LogicalLet(body, found.get(0).plan(), found.get(0).columns(), idOf(copies));
  }

  private static LogicalPlan replace(
      LogicalPlan node, List<BoundQuery> copies, List<BoundQuery> found) {
    for (BoundQuery copy : copies) {
      if (copy.plan() == node) {
        found.add(copy);
        return new LogicalWorkTable(idOf(copies), copy.columns());
      }
    }
    return node.mapInputs(input -> replace(input, copies, found));
  }

  private static int idOf(List<BoundQuery> copies) {
    return copies.get(0).workTableId();
  }
}
