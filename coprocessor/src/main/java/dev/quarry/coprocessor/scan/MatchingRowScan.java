package dev.quarry.coprocessor.scan;

import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Filter;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.WaitPolicy;
import dev.quarry.operators.Operator;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A locking scan for READ COMMITTED, which keeps the locks only of the rows that pass its filter.
 * It reads one row at a time, so as never to wait for a row while it holds one that it does not
 * want.
 */
public final class MatchingRowScan implements Operator {
  private final RowScan scan;
  private final Filter filter;

  /** Waits for the row that the scan has only peeked at. */
  private final RowScan lookup;

  public MatchingRowScan(
      ScanSpec spec,
      ReadMode mode,
      RangeSource ranges,
      List<Expression> conditions,
      TableAccess access,
      Scope scope) {
    scan = new RowScan(spec, mode, ranges, access, scope.context());
    lookup =
        new RowScan(
            spec,
            ReadMode.locking(mode.lock(), WaitPolicy.WAIT),
            point -> point.addPoint(scan.key().toArray()),
            access,
            scope.context());
    filter = new Filter(conditions, scope.withInput(spec.output()));
  }

  @Override
  public void open() {
    scan.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    for (Chunk row = scan.next(1); row != null; row = scan.next(1)) {
      if (!keep(row, scan)) {
        continue;
      }
      if (!scan.lacksLock()) {
        return row;
      }
      lookup.open();
      Chunk locked = lookup.next(1);
      if (locked != null && keep(locked, lookup)) {
        return locked;
      }
    }
    return null;
  }

  private boolean keep(Chunk row, RowScan source) {
    boolean matches = filter.select(row) > 0;
    if (!matches) {
      source.unlockRow();
    }
    return matches;
  }

  @Override
  public void close() {
    scan.close();
    lookup.close();
  }
}
