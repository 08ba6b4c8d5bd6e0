package dev.quarry.engine.ddl;

import dev.quarry.parser.ast.DataType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import org.jspecify.annotations.Nullable;

/** Resolves the CHARACTER SET and COLLATE clauses of a definition. */
public final class CollationNames {

  private CollationNames() {}

  public static Collation resolve(
      @Nullable String setName, @Nullable String name, Collation inherited) {
    CharacterSet set = setName == null ? null : CharacterSet.named(setName);
    if (name == null) {
      return set == null ? inherited : set.defaultCollation();
    }
    if (name.equals(DataType.BINARY_ATTRIBUTE)) {
      return (set == null ? inherited.characterSet() : set).binaryCollation();
    }
    Collation collation = Collation.named(name);
    if (set != null && collation.characterSet() != set) {
      throw new SqlException(
          ErrorCode.COLLATION_CHARSET_MISMATCH, collation.sqlName(), set.sqlName());
    }
    return collation;
  }
}
