package dev.quarry.coprocessor;

import dev.quarry.catalog.schema.Table;
import dev.quarry.coprocessor.columns.ColumnCopy;
import dev.quarry.coprocessor.request.SentFragment;
import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.coprocessor.scan.RangeSource;
import dev.quarry.coprocessor.scan.RowScan;
import dev.quarry.coprocessor.scan.ScanLane;
import dev.quarry.coprocessor.scan.ScanSpec;
import dev.quarry.coprocessor.scan.SharedScan;
import dev.quarry.coprocessor.scan.SmallTableScan;
import dev.quarry.coprocessor.scan.TableAccess;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.Capability;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Store;
import dev.quarry.operators.Meter;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.aggregate.Stretches;
import dev.quarry.operators.join.RuntimeFilter;
import dev.quarry.types.Lists;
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
    List<Operator> direct = prepareHere(fragment, ranges, filters, access, scope, lanes, meters);
    // A region has little to leave out of a short, bare scan, and may not have an entry's row.
    return store.has(Capability.REMOTE_FRAGMENTS)
            && !(fragment.steps().isEmpty()
                && filters.isEmpty()
                && fragment.scan().method() != ScanSpec.Method.BY_REGION)
            && fragment.scan().needsOnlyItsIndex()
        ? new SentFragment(fragment, ranges, filters, access, scope).toRegions(store, direct)
        : direct;
  }

  private List<Operator> prepareHere(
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
      return List.of(Steps.chain(fragment, rows, filters, null, scope, resources, meters));
    }
    if (scan.method() == ScanSpec.Method.IN_ORDER || scan.method() == ScanSpec.Method.BACKWARD) {
      Operator rows = new RowScan(scan, ReadMode.SNAPSHOT, ranges, access, scope.context());
      return List.of(Steps.chain(fragment, rows, filters, null, scope, resources, meters));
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
      ScanLane rows = new ScanLane(shared, skipping, !allFilters.isEmpty(), scope.context());
      Operator chain = Steps.chain(rest, rows, allFilters, bound, scope, resources, meters);
      chains.add(
          Lists.allMatch(rest.steps(), Fragment.CalcStep.class::isInstance)
              ? new Stretches(chain, rows::stretch)
              : chain);
    }
    return chains;
  }

  public boolean hasColumnCopy(Table table) {
    return columnCopy.has(table);
  }
}
