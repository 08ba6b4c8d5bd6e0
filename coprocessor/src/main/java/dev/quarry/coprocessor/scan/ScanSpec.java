package dev.quarry.coprocessor.scan;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.coprocessor.columns.SegmentReader;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.Lists;
import java.util.Arrays;
import java.util.List;

/**
 * Which columns of a table to read, and through which index.
 *
 * @param output one for each of {@code columns}
 */
public record ScanSpec(
    Table table, Index index, List<Column> columns, List<ColumnRef> output, Method method) {
  /** How the rows are found. */
  public enum Method {
    /** One cursor, in the order of the index. */
    IN_ORDER,
    BACKWARD,
    /** A whole small table in key order, from {@link QuietTables} if that has it. */
    WHOLE,
    /** Any number of lanes, each taking regions of the rows. */
    BY_REGION,
    /** Like BY_REGION, but from the column copy where it can serve, which is built on the way. */
    BY_COLUMNS
  }

  /** Whether no row need be looked up. */
  public boolean needsOnlyItsIndex() {
    return index.isClustered() || Lists.allMatch(columns, column -> table.covers(index, column));
  }

  SegmentReader newSegmentReader() {
    return new SegmentReader(storedPositions(), Scope.typesOf(output));
  }

  int[] storedPositions() {
    int[] positions = new int[columns.size()];
    Arrays.setAll(positions, i -> table.position(columns.get(i)));
    return positions;
  }
}
