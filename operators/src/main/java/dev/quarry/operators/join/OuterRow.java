package dev.quarry.operators.join;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import java.util.List;
import java.util.Set;

/** The columns of an Apply's current left row that its right side reads. */
public final class OuterRow {
  private final List<ColumnRef> columns;
  private final int[] positions;
  private final ColumnChunk values;

  public OuterRow(List<ColumnRef> left, Set<ColumnRef> read) {
    columns = left.stream().filter(read::contains).toList();
    positions = columns.stream().mapToInt(left::indexOf).toArray();
    values = new ColumnChunk(Scope.typesOf(columns));
  }

  /** The scope for the right side. */
  public Scope addTo(Scope scope) {
    return scope.withOuter(columns, values);
  }

  void set(Chunk left, int row) {
    values.clear();
    for (int i = 0; i < positions.length; i++) {
      values.column(i).append(left.column(positions[i]), row);
    }
  }
}
