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
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.RowLimit;
import dev.quarry.operators.aggregate.Aggregation;
import dev.quarry.operators.aggregate.HashAggOperator;
import dev.quarry.operators.sort.SortOperator;
import java.util.ArrayList;
import java.util.List;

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
   */
  public List<Operator> prepare(
      Fragment fragment,
      RangeSource ranges,
      List<ColumnFilter> filters,
      TableAccess access,
      Scope scope,
      int lanes) {
    ScanSpec scan = fragment.scan();
    if (scan.method() == ScanSpec.Method.WHOLE) {
      Operator rows =
          new SmallTableScan(scan, ranges, access, columnCopy.quietTables(), scope.context());
      return List.of(chain(fragment, filtered(rows, filters, scan), scope));
    }
    if (scan.method() == ScanSpec.Method.IN_ORDER || scan.method() == ScanSpec.Method.BACKWARD) {
      Operator rows = new RowScan(scan, ReadMode.SNAPSHOT, ranges, access, scope.context());
      return List.of(chain(fragment, filtered(rows, filters, scan), scope));
    }
    List<ColumnFilter> allFilters = new ArrayList<>();
    Fragment rest = ConstantRanges.extract(fragment, allFilters);
    allFilters.addAll(filters);
    SharedScan shared = new SharedScan(scan, ranges, access, store, columnCopy, lanes);
    List<Operator> chains = new ArrayList<>();
    for (int lane = 0; lane < lanes; lane++) {
      Operator rows = new ScanLane(shared, allFilters, scope.context());
      chains.add(chain(rest, filtered(rows, allFilters, scan), scope));
    }
    return chains;
  }

  private static Operator filtered(Operator rows, List<ColumnFilter> filters, ScanSpec scan) {
    return filters.isEmpty()
        ? rows
        : new ColumnFilterOperator(rows, filters, Scope.typesOf(scan.output()));
  }

  private Operator chain(Fragment fragment, Operator scan, Scope outer) {
    Operator operator = scan;
    List<ColumnRef> columns = fragment.scan().output();
    for (Fragment.Step step : fragment.steps()) {
      operator = operatorFor(step, operator, outer.withInput(columns));
      columns = step.output(columns);
    }
    return operator;
  }

  private Operator operatorFor(Fragment.Step step, Operator input, Scope scope) {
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
