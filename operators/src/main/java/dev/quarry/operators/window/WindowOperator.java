package dev.quarry.operators.window;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.window.WindowCall;
import dev.quarry.expression.window.WindowCalls;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.spill.RowStore;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.SideBySideChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds a column for each window call. It first stores all of its sorted input, on disk if need be,
 * and then computes a page of rows at a time, through cursors that follow the frames.
 */
public final class WindowOperator implements Operator {
  private final Operator input;
  private final WindowCalls window;
  private final EvaluationContext context;
  private final Resources resources;

  /** The input's columns, then all else that the window reads. */
  private final List<Expression> columns;

  private final List<SqlType> inputTypes;
  private final Projection withValues;
  private final Workspace workspace;
  private final RowStore store;
  private final SideBySideChunk output = new SideBySideChunk();
  private final List<WindowValues> calls = new ArrayList<>();
  private final ColumnChunk results;
  private @Nullable WindowRows rows;

  public WindowOperator(Operator input, WindowCalls window, Scope scope, Resources resources) {
    this.input = input;
    this.window = window;
    this.resources = resources;
    context = scope.context();
    columns = new ArrayList<>(scope.input());
    Projection.include(columns, window.reads());
    inputTypes = scope.inputTypes();
    withValues = new Projection(columns, scope);
    workspace = new Workspace(resources, context);
    store = new RowStore(Scope.typesOf(columns), workspace);
    results = new ColumnChunk(window.calls().stream().map(WindowCall::type).toList());
  }

  @Override
  public void open() {
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (rows == null) {
      rows = load();
    }
    if (!rows.nextPage()) {
      return null;
    }
    results.clear();
    for (int i = 0; i < calls.size(); i++) {
      calls.get(i).append(results.column(i));
    }
    results.setSize(rows.count);
    Vector[] passed = new Vector[inputTypes.size()];
    Arrays.setAll(passed, rows.page()::column);
    return output.set(new ColumnChunk(rows.count, passed), results);
  }

  private WindowRows load() {
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null;
        chunk = input.next(Chunk.CAPACITY)) {
      store.appendWithinBudget(withValues.apply(chunk));
    }
    input.close();
    WindowRows loaded = new WindowRows(window, store, columns);
    window
        .calls()
        .forEach(call -> calls.add(new WindowValues(call, loaded, context, resources.memory())));
    return loaded;
  }

  @Override
  public void close() {
    input.close();
    calls.forEach(WindowValues::release);
    calls.clear();
    rows = null;
    store.clear();
    workspace.release();
  }
}
