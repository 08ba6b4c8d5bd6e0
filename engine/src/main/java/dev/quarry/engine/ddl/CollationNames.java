package dev.quarry.engine.ddl;

import dev.quarry.parser.ast.DataType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves the CHARACTER SET and COLLATE clauses of a definition. */
final class CollationNames {
  /** MySQL has these, so asking for one is no mistake of the user's. */
  private static final Set<String> UNSUPPORTED_SETS =
      Set.of(
          """
          armscii8 ascii big5 cp1250 cp1251 cp1256 cp1257 cp850 cp852 cp866 cp932 dec8 eucjpms
          euckr gb18030 gb2312 gbk geostd8 greek hebrew hp8 keybcs2 koi8r koi8u latin1 latin2
          latin5 latin7 macce macroman sjis swe7 tis620 ucs2 ujis utf16 utf16le utf32
          """
              .split("\\s+"));

  private CollationNames() {}

  static Collation resolve(@Nullable String setName, @Nullable String name, Collation inherited) {
    CharacterSet set = setName == null ? null : characterSet(setName);
    if (name == null) {
      return set == null ? inherited : set.defaultCollation();
    }
    if (name.equals(DataType.BINARY_ATTRIBUTE)) {
      return (set == null ? inherited.characterSet() : set).binaryCollation();
    }
    Collation collation = collation(name);
    if (set != null && collation.characterSet() != set) {
      throw new SqlException(
          ErrorCode.COLLATION_CHARSET_MISMATCH, collation.sqlName(), set.sqlName());
    }
    return collation;
  }

  private static CharacterSet characterSet(String name) {
    CharacterSet set = CharacterSet.byName(name);
    if (set == null) {
      throw UNSUPPORTED_SETS.contains(name)
          ? SqlException.notSupported("the character set " + name)
          : new SqlException(ErrorCode.UNKNOWN_CHARACTER_SET, name);
    }
    return set;
  }

  private static Collation collation(String name) {
    Collation collation = Collation.byName(name);
    if (collation == null) {
      String setName = name.replaceFirst("_.*", "");
      throw UNSUPPORTED_SETS.contains(setName) || CharacterSet.byName(setName) != null
          ? SqlException.notSupported("the collation " + name)
          : new SqlException(ErrorCode.UNKNOWN_COLLATION, name);
    }
    return collation;
  }
}
