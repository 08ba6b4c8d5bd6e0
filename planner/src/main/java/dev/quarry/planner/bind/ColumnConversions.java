package dev.quarry.planner.bind;

import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;

/**
 * How ALTER TABLE reads a value for a column of another type, where that differs from an INSERT.
 */
final class ColumnConversions {
  private ColumnConversions() {}

  /** The value in the form that is then assigned to the column. */
  static Expression read(Expression old, SqlType to) {
    TypeKind from = old.type().kind();
    TypeKind kind = to.kind();
    if (from == kind) {
      return old;
    } else if (!kind.isLargeObject() && (from == TypeKind.BIT || kind == TypeKind.BIT)) {
      return from.isInteger() && from != TypeKind.BIT
          ? old
          : Functions.cast(old, SqlType.integer(TypeKind.BIGINT, from == TypeKind.BIT));
    }
    boolean asText =
        kind == TypeKind.JSON
            ? !from.isString()
            : from.isNumeric() && (kind.isEnumeration() || kind.isTemporal());
    return asText ? Functions.call("concat", old) : old;
  }
}
