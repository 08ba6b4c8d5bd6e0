package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Column;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.util.function.IntConsumer;

/** Keeps NULL out of a column that is NOT NULL. */
final class NullCheck {
  private NullCheck() {}

  /**
   * Returns the values, or a copy in which each NULL is the type's zero value.
   *
   * @param report is told of each row that is NULL, and may fail the statement
   */
  static Vector apply(Column column, Vector values, IntConsumer report) {
    if (column.nullable() || !values.mayHaveNulls()) {
      return values;
    }
    Vector checked = Vector.of(column.type());
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        report.accept(row);
        checked.appendBoxed(zero(column.type()));
      } else {
        checked.append(values, row);
      }
    }
    return checked;
  }

  private static Object zero(SqlType type) {
    boolean padded = type.kind() == TypeKind.CHAR && type.collation() == Collation.BINARY;
    return switch (type.representation()) {
      case LONG -> Long.valueOf(0);
      case DECIMAL -> BigDecimal.ZERO;
      case DOUBLE -> Double.valueOf(0);
      case BYTES -> new byte[padded ? (int) type.length() : 0];
    };
  }
}
