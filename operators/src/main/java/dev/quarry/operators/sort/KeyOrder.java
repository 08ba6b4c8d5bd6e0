package dev.quarry.operators.sort;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import java.util.ArrayList;
import java.util.List;

/** The order of an ORDER BY, over chunks that have its keys among their columns. */
final class KeyOrder {
  /** The input's columns, then the keys that are not among them. */
  final List<Expression> columns;

  final List<SqlType> types;
  final int[] keyColumns;
  final boolean[] descending;
  private final Ordering[] orderings;

  KeyOrder(List<SortKey> keys, List<ColumnRef> input) {
    columns = new ArrayList<>(input);
    List<Expression> values = new ArrayList<>(keys.size());
    orderings = new Ordering[keys.size()];
    descending = new boolean[keys.size()];
    for (int i = 0; i < keys.size(); i++) {
      values.add(keys.get(i).expression());
      orderings[i] = Ordering.of(values.get(i).type());
      descending[i] = keys.get(i).descending();
    }
    keyColumns = Projection.include(columns, values);
    types = Scope.typesOf(columns);
  }

  int keyCount() {
    return keyColumns.length;
  }

  SqlType keyType(int key) {
    return types.get(keyColumns[key]);
  }

  /** Compares by the keys from {@code firstKey} on. */
  int compare(int firstKey, Chunk left, int leftRow, Chunk right, int rightRow) {
    for (int key = firstKey; key < keyColumns.length; key++) {
      int result =
          orderings[key].compare(
              left.column(keyColumns[key]), leftRow, right.column(keyColumns[key]), rightRow);
      if (result != 0) {
        return descending[key] ? -result : result;
      }
    }
    return 0;
  }
}
