package dev.quarry.operators;

import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.spill.RowStore;
import dev.quarry.operators.spill.StoreScan;
import dev.quarry.operators.spill.Workspace;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of a common table expression, computed once for the scans elsewhere in its tree. */
public final class SharedRows implements WorkRows {
  private final Workspace workspace;
  final RowStore store;

  public SharedRows(Scope scope, Resources resources) {
    workspace = new Workspace(resources, scope.context());
    store = new RowStore(scope.inputTypes(), workspace);
  }

  @Override
  public List<Operator> newScans(int lanes) {
    return IntStream.range(0, lanes)
        .<Operator>mapToObj(lane -> new StoreScan(List.of(store), lane, lanes))
        .toList();
  }

  void release() {
    store.clear();
    workspace.release();
  }
}
