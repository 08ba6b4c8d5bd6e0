package dev.quarry.coprocessor;

import dev.quarry.catalog.schema.Table;
import dev.quarry.coprocessor.columns.ColumnCopy;
import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.coprocessor.scan.ColumnFilterOperator;
import dev.quarry.coprocessor.scan.RangeSource;
import dev.quarry.coprocessor.scan.RowScan;
import dev.quarry.coprocessor.scan.ScanLane;
import dev.quarry.coprocessor.scan.ScanSpec;
import dev.quarry.coprocessor.scan.SharedScan;
import dev.quarry.coprocessor.scan.SmallTableScan;
import dev.quarry.coprocessor.scan.TableAccess;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Store;
import dev.quarry.operators.CalcOperator;
import dev.quarry.operators.LimitOperator;
import dev.quarry.operators.Meter;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.RowLimit;
import dev.quarry.operators.aggregate.Aggregation;
import dev.quarry.operators.aggregate.HashAggOperator;
import dev.quarry.operators.join.RuntimeFilter;
import dev.quarry.operators.sort.SortOperator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns fragments into operators over one store. */
public final class Coprocessor {
  private final Store store;
  private final ColumnCopy columnCopy;
  private final Resources resources;

  public Coprocessor(Store store, ColumnCopy columnCopy, Resources resources) {
    this.store = store;
    this.columnCopy = columnCopy;
    this.resources = resources;
  }

  /**
   * Builds the lanes that run a fragment. They can be run many times, and take their ranges and
   * run-time filters anew each time that they are opened.
   *
   * @param meters none, or one for the scan and one for each step
   */
  public List<Operator> prepare(
      Fragment fragment,
      RangeSource ranges,
      List<ColumnFilter> filters,
      TableAccess access,
      Scope scope,
      int lanes,
      List<Meter> meters) {
    ScanSpec scan = fragment.scan();
    if (scan.method() == ScanSpec.Method.WHOLE) {
      Operator rows =
          new SmallTableScan(scan, ranges, access, columnCopy.quietTables(), scope.context());
      return List.of(chain(fragment, rows, filters, null, scope, meters));
    }
    if (scan.method() == ScanSpec.Method.IN_ORDER || scan.method() == ScanSpec.Method.BACKWARD) {
      Operator rows = new RowScan(scan, ReadMode.SNAPSHOT, ranges, access, scope.context());
      return List.of(chain(fragment, rows, filters, null, scope, meters));
    }
    List<ColumnFilter> allFilters = new ArrayList<>();
    Fragment rest = ConstantRanges.extract(fragment, allFilters);
    allFilters.addAll(filters);
    int sortedColumn = TopNBound.column(fragment);
    SharedScan shared = new SharedScan(scan, ranges, access, store, columnCopy, lanes);
    if (sortedColumn >= 0 && TopNBound.wantsLargest(fragment)) {
      shared.startFromEnd();
    }
    List<Operator> chains = new ArrayList<>();
    for (int lane = 0; lane < lanes; lane++) {
      RuntimeFilter bound = sortedColumn < 0 ? null : new RuntimeFilter();
      List<ColumnFilter> skipping = new ArrayList<>(allFilters);
      if (bound != null) {
        skipping.add(new ColumnFilter(sortedColumn, bound, false));
      }
      chains.add(
          chain(
              rest,
              new ScanLane(shared, skipping, scope.context()),
              allFilters,
              bound,
              scope,
              meters));
    }
    return chains;
  }

  private Operator chain(
      Fragment fragment,
      Operator scan,
      List<ColumnFilter> filters,
      @Nullable RuntimeFilter bound,
      Scope outer,
      List<Meter> meters) {
    List<ColumnRef> columns = fragment.scan().output();
    Operator operator = meters.isEmpty() ? scan : meters.get(0).watch(scan);
    if (!filters.isEmpty()) {
      operator = new ColumnFilterOperator(operator, filters, Scope.typesOf(columns));
    }
    for (int i = 0; i < fragment.steps().size(); i++) {
      Fragment.Step step = fragment.steps().get(i);
      Meter meter = meters.isEmpty() ? null : meters.get(i + 1);
      operator =
          operatorFor(
              step,
              operator,
              outer.withInput(columns),
              meter == null ? resources : meter.resources());
      if (bound != null && operator instanceof SortOperator top) {
        top.inform(bound);
        bound = null;
      }
      operator = meter == null ? operator : meter.watch(operator);
      columns = step.output(columns);
    }
    return operator;
  }

  private static Operator operatorFor(
      Fragment.Step step, Operator input, Scope scope, Resources resources) {
    if (step instanceof Fragment.CalcStep calc) {
      return new CalcOperator(input, calc.conditions(), calc.projections(), scope);
    }
    if (step instanceof Fragment.AggregateStep aggregate) {
      Aggregation partial =
          new Aggregation(AggregateMode.PARTIAL, aggregate.groupByItems(), aggregate.aggFuncs());
      return HashAggOperator.of(List.of(input), partial, scope, resources).get(0);
    }
    Fragment.FirstRowsStep first = (Fragment.FirstRowsStep) step;
    RowLimit limit = new RowLimit(first.offset(), first.count(), false);
    return first.keys().isEmpty()
        ? new LimitOperator(input, limit, scope)
        : new SortOperator(input, first.keys(), limit, scope, resources);
  }

  public boolean hasColumnCopy(Table table) {
    return columnCopy.has(table);
  }
}
