package dev.quarry.operators.join;

import dev.quarry.expression.JoinType;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.SideBySideChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Returns the left rows whose fate is known only once all their pairs have been seen. */
final class LeftRows {
  private final JoinType type;
  private final SelectedChunk chosen;
  private final ColumnChunk extra;
  private final SideBySideChunk widened = new SideBySideChunk();
  private int[] rows = {};

  LeftRows(JoinSpec spec) {
    type = spec.type();
    chosen = new SelectedChunk(Scope.typesOf(spec.left()));
    extra =
        new ColumnChunk(
            type == JoinType.MARK ? List.of(SqlType.BOOLEAN) : Scope.typesOf(spec.right()));
  }

  /** The output for the rows from {@code first} up to {@code end}, or null if there is none. */
  @Nullable Chunk output(Chunk left, Outcomes outcomes, int first, int end) {
    if (type == JoinType.INNER) {
      return null;
    }
    if (type == JoinType.MARK) {
      return widened.set(chosen.selectRange(left, first, end - first), marks(outcomes, first, end));
    }
    byte wanted = type == JoinType.SEMI ? Outcomes.MATCH : Outcomes.NO_MATCH;
    rows = Capacities.atLeast(rows, end - first);
    byte[] ofRow = outcomes.ofRow;
    int count = 0;
    for (int row = first; row < end; row++) {
      rows[count] = row;
      count += ofRow[row] == wanted ? 1 : 0;
    }
    if (count == 0) {
      return null;
    }
    chosen.select(left, rows, count);
    return type == JoinType.LEFT_OUTER ? widened.set(chosen, nulls(count)) : chosen;
  }

  private Chunk marks(Outcomes outcomes, int first, int end) {
    extra.clear();
    LongVector marks = (LongVector) extra.column(0);
    for (int row = first; row < end; row++) {
      if (outcomes.ofRow[row] == Outcomes.UNKNOWN) {
        marks.appendNull();
      } else {
        marks.append(outcomes.ofRow[row]);
      }
    }
    extra.setSize(end - first);
    return extra;
  }

  private Chunk nulls(int count) {
    extra.clear();
    for (int column = 0; column < extra.width(); column++) {
      for (int row = 0; row < count; row++) {
        extra.column(column).appendNull();
      }
    }
    extra.setSize(count);
    return extra;
  }
}
