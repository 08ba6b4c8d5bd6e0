package dev.quarry.operators.aggregate;

import dev.quarry.expression.aggregate.Accumulator;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Lets each value reach a group's accumulator only once. */
final class DistinctArguments {
  private final GroupTable seen;
  private final LongVector groupColumn = new LongVector();
  private final ColumnChunk pairs;
  private final Vector[] unseen;
  private int[] unseenGroups = {};

  DistinctArguments(List<SqlType> argumentTypes) {
    List<SqlType> types = new ArrayList<>(argumentTypes);
    types.add(SqlType.BIGINT);
    seen = new GroupTable(types);
    pairs = new ColumnChunk(types);
    pairs.setColumn(argumentTypes.size(), groupColumn);
    unseen = argumentTypes.stream().map(Vector::of).toArray(Vector[]::new);
  }

  void addUnseen(Vector[] arguments, int[] groups, int rows, Accumulator accumulator) {
    groupColumn.reset(rows);
    for (int row = 0; row < rows; row++) {
      groupColumn.values()[row] = groups[row];
    }
    for (int i = 0; i < arguments.length; i++) {
      pairs.setColumn(i, arguments[i]);
    }
    pairs.setSize(rows);
    seen.findOrAdd(pairs);
    int count = seen.newRowCount();
    unseenGroups = Capacities.atLeast(unseenGroups, count);
    for (int i = 0; i < count; i++) {
      unseenGroups[i] = groups[seen.newRows()[i]];
    }
    for (int i = 0; i < arguments.length; i++) {
      unseen[i].gather(arguments[i], seen.newRows(), count);
    }
    accumulator.add(unseen, unseenGroups, count);
  }

  void clear() {
    seen.clear();
  }

  long retainedBytes() {
    return seen.retainedBytes();
  }
}
