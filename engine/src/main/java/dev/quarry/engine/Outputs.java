package dev.quarry.engine;

import dev.quarry.expression.Constant;
import dev.quarry.types.Lists;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.time.ZoneId;
import java.util.List;

/**
 * What a prepared CALL gives back through its markers.
 *
 * @param markers the number of each, from 0
 * @param row a value for each
 */
public record Outputs(List<Integer> markers, List<ResultColumn> columns, Chunk row) {
  /** The last value of an OUT or INOUT parameter. */
  record Value(int marker, String name, Constant value) {}

  static Outputs of(List<Value> values, ZoneId zone) {
    List<ResultColumn> columns =
        Lists.map(values, each -> ResultColumn.computed(each.name, each.value.type(), true));
    Chunk row =
        new ColumnChunk(
            1, values.stream().map(each -> each.value.toVector()).toArray(Vector[]::new));
    return new Outputs(
        Lists.map(values, Value::marker), columns, LocalTimestamps.in(row, columns, zone));
  }
}
