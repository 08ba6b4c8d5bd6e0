package dev.quarry.executor;

import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.operators.join.RuntimeFilter;
import dev.quarry.planner.physical.Apply;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.HashAgg;
import dev.quarry.planner.physical.HashJoin;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.Sort;
import dev.quarry.planner.physical.StreamAgg;
import dev.quarry.planner.physical.UnionAll;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Run-time filters on their way from a join down to scans. Each says that a row is of no use unless
 * one of its columns is among the join's keys.
 */
record PushedFilters(List<Entry> entries) {
  static final PushedFilters NONE = new PushedFilters(List.of());

  record Entry(ColumnRef column, RuntimeFilter filter) {}

  PushedFilters and(ColumnRef column, RuntimeFilter filter) {
    List<Entry> more = new ArrayList<>(entries);
    more.add(new Entry(column, filter));
    return new PushedFilters(more);
  }

  /** Those of the filters on a node's output that also hold for one of its inputs. */
  PushedFilters toInput(PhysicalPlan node, int input) {
    if (entries.isEmpty()) {
      return this;
    }
    List<ColumnRef> available = node.inputs().get(input).output();
    List<Entry> pushed = new ArrayList<>();
    for (Entry entry : entries) {
      int position = node.output().indexOf(entry.column);
      if (position >= 0
          && source(node, input, position) instanceof ColumnRef column
          && available.contains(column)) {
        pushed.add(new Entry(column, entry.filter));
      }
    }
    return new PushedFilters(pushed);
  }

  /** What a column of the node's output is a copy of, where dropping input rows by it is safe. */
  private static @Nullable Expression source(PhysicalPlan node, int input, int position) {
    ColumnRef column = node.output().get(position);
    if (node instanceof Calc calc) {
      return calc.projections().get(position);
    } else if (node instanceof HashAgg aggregate && position < aggregate.groupByItems().size()) {
      return aggregate.mode() == AggregateMode.FINAL
          ? aggregate.input().output().get(position)
          : aggregate.groupByItems().get(position);
    } else if (node instanceof StreamAgg aggregate && position < aggregate.groupByItems().size()) {
      return aggregate.groupByItems().get(position);
    } else if (node instanceof UnionAll union) {
      return union.inputs().get(input).output().get(position);
    } else if (node instanceof HashJoin join) {
      return sourceInJoin(join, input == 0, column);
    }
    return node instanceof Sort || node instanceof Pushdown || (node instanceof Apply && input == 0)
        ? column
        : null;
  }

  /** A filter on one side's key also holds for the other's, since only equal keys match. */
  private static @Nullable Expression sourceInJoin(
      HashJoin join, boolean toLeft, ColumnRef column) {
    boolean fromLeft = join.left().output().contains(column);
    if (!fromLeft && join.type() != JoinType.INNER) {
      return null;
    }
    if (fromLeft == toLeft) {
      return column;
    }
    int key = (fromLeft ? join.leftKeys() : join.rightKeys()).indexOf(column);
    return key < 0 || join.nullAware()
        ? null
        : (toLeft ? join.leftKeys() : join.rightKeys()).get(key);
  }

  /** The filters as a scan with these output columns takes them. */
  List<ColumnFilter> forScan(List<ColumnRef> scanned) {
    List<ColumnFilter> filters = new ArrayList<>();
    for (Entry entry : entries) {
      int position = scanned.indexOf(entry.column);
      if (position >= 0) {
        entry.filter.addReader();
        filters.add(new ColumnFilter(position, entry.filter, false));
      }
    }
    return filters;
  }
}
