package dev.quarry.executor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.SystemScan;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a table that the engine computes. */
final class SystemScanOperator implements Operator {
  private final SystemScan scan;
  private final SystemRows source;
  private final Scope scope;
  private boolean done;

  SystemScanOperator(SystemScan scan, SystemRows source, Scope scope) {
    this.scope = scope;
    this.scan = scan;
    this.source = source;
  }

  @Override
  public void open() {
    done = false;
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (done) {
      return null;
    }
    done = true;
    Chunk all =
        source.of(
            scan.table(),
            scan.columns(),
            scan.lookups().stream()
                .collect(Collectors.toMap(SystemScan.Lookup::column, this::evaluate)));
    Vector[] columns =
        scan.columns().stream()
            .map(column -> all.column(scan.table().position(column)))
            .toArray(Vector[]::new);
    return all.size() == 0 ? null : new ColumnChunk(all.size(), columns);
  }

  @Override
  public void close() {}

  private SystemRows.Wanted evaluate(SystemScan.Lookup lookup) {
    List<String> texts = new ArrayList<>();
    for (Expression value : lookup.values()) {
      if (Evaluator.of(value, scope).evaluate(Evaluator.ONE_ROW).boxed(0) instanceof byte[] text) {
        texts.add(new String(text, UTF_8));
      }
    }
    return new SystemRows.Wanted(texts, lookup.isPattern());
  }
}
