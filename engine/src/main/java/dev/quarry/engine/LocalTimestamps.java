package dev.quarry.engine;

import dev.quarry.types.ResultColumn;
import dev.quarry.types.TypeKind;
import dev.quarry.types.time.TimeZones;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/**
 * The edge at which a result's TIMESTAMPs, which are UTC everywhere else, become the session's
 * time.
 */
final class LocalTimestamps {
  private LocalTimestamps() {}

  static Chunk in(Chunk rows, List<ResultColumn> columns, ZoneId zone) {
    if (zone.equals(ZoneOffset.UTC) || !hasTimestamp(columns)) {
      return rows;
    }
    Vector[] vectors = new Vector[columns.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] =
          isTimestamp(columns.get(i)) ? toLocal((LongVector) rows.column(i), zone) : rows.column(i);
    }
    return new ColumnChunk(rows.size(), vectors);
  }

  private static boolean hasTimestamp(List<ResultColumn> columns) {
    for (int i = 0; i < columns.size(); i++) {
      if (isTimestamp(columns.get(i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isTimestamp(ResultColumn column) {
    return column.type().kind() == TypeKind.TIMESTAMP;
  }

  private static Vector toLocal(LongVector utc, ZoneId zone) {
    LongVector local = new LongVector();
    for (int row = 0; row < utc.size(); row++) {
      if (utc.isNull(row)) {
        local.appendNull();
      } else {
        local.append(TimeZones.toLocal(utc.get(row), zone));
      }
    }
    return local;
  }
}
