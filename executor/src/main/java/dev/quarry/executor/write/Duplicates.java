package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Vector;
import java.util.stream.Collectors;

/** Describes a violation of a unique index as MySQL does. */
final class Duplicates {
  private static final int MAX_SHOWN_CHARACTERS = 64;

  private Duplicates() {}

  static SqlException error(Table table, Index index, Vector[] columns, int row) {
    return new SqlException(ErrorCode.DUPLICATE_ENTRY, arguments(table, index, columns, row));
  }

  /** The arguments of the error's message. */
  static Object[] arguments(Table table, Index index, Vector[] columns, int row) {
    String values =
        index.columns().stream()
            .map(column -> ValueText.toString(columns[table.position(column)], row, column.type()))
            .collect(Collectors.joining("-"));
    int shown = Math.min(MAX_SHOWN_CHARACTERS, values.codePointCount(0, values.length()));
    return new Object[] {
      values.substring(0, values.offsetByCodePoints(0, shown)), table.name() + "." + index.name()
    };
  }
}
