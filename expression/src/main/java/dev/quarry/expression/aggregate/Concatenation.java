package dev.quarry.expression.aggregate;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import java.util.List;

/**
 * How GROUP_CONCAT joins its values. The call's arguments are a row's text, then the values that
 * DISTINCT compares, then the keys of ORDER BY.
 *
 * @param descending one for each of those keys
 */
public record Concatenation(
    int distinctKeys, List<Boolean> descending, byte[] separator, long maxBytes) {
  /** Up to this limit MySQL calls the result a VARCHAR, and beyond it a TEXT. */
  private static final int MAX_VARCHAR_LENGTH = 512;

  private static final long LONGTEXT_BYTES = 0xFFFF_FFFFL;

  SqlType resultType(Collation collation) {
    return maxBytes <= MAX_VARCHAR_LENGTH
        ? SqlType.string(TypeKind.VARCHAR, maxBytes, collation)
        : SqlType.string(TypeKind.TEXT, LONGTEXT_BYTES, collation);
  }
}
