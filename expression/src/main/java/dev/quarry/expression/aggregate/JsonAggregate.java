package dev.quarry.expression.aggregate;

import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonReader;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** JSON_ARRAYAGG of values, and JSON_OBJECTAGG of keys and values. */
final class JsonAggregate extends CollectedRows {
  JsonAggregate(List<SqlType> types) {
    super(types);
  }

  @Override
  boolean takes(Vector[] arguments, int row) {
    if (arguments[0].isNull(row)) {
      throw new SqlException(ErrorCode.JSON_NULL_KEY);
    }
    return true;
  }

  @Override
  void appendValue(int[] members, int group, BytesVector result) {
    if (rows.width() == 1) {
      result.append(
          Json.array(Arrays.stream(members).mapToObj(row -> Json.at(bytes(0, row))).toList())
              .binary());
      return;
    }
    NavigableMap<Json, Json> object = new TreeMap<>(Json.KEY_ORDER);
    for (int row : members) {
      object.put(JsonReader.key(bytes(0, row)), Json.at(bytes(1, row)));
    }
    result.append(Json.object(object).binary());
  }

  private Slice bytes(int column, int row) {
    return ((BytesVector) rows.column(column)).get(row, new Slice());
  }
}
