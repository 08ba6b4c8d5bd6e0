package dev.quarry.parser.ast;

import dev.quarry.types.SqlType;
import dev.quarry.types.text.Collation;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column definition or a CAST, with its length and scale checked and defaulted.
 *
 * @param type text has the server's default collation here, and binary strings the binary one. The
 *     names beside it, and then the table's defaults, override that of text
 */
public record DataType(SqlType type, @Nullable String characterSet, @Nullable String collation) {
  /** The length of {@code CAST(x AS CHAR)} and {@code CAST(x AS BINARY)}. */
  public static final long UNSTATED_LENGTH = -1;

  /** In place of a collation: the binary one of whichever character set applies. */
  public static final String BINARY_ATTRIBUTE = "";

  /** Whether a character set or a collation was written out. */
  public boolean namesCollation() {
    return characterSet != null || (collation != null && !collation.equals(BINARY_ATTRIBUTE));
  }

  /**
   * After COLLATE. The attribute BINARY, if it has no character set yet, takes only that from it.
   */
  public DataType withCollation(String name) {
    return new DataType(
        type,
        characterSet,
        BINARY_ATTRIBUTE.equals(collation) && characterSet == null
            ? Collation.named(name).characterSet().binaryCollation().sqlName()
            : name);
  }
}
