package dev.quarry.types.text;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which characters a string may hold, and their bytes outside. Inside vectors, all text is UTF-8.
 */
@SuppressWarnings("ImmutableEnumChecker") // an encoding never changes
public enum CharacterSet {
  BINARY(1, null),
  ASCII(1, null),
  LATIN1(1, new Encoding.SingleByte("windows-1252", true)),
  LATIN2(1, new Encoding.SingleByte("ISO-8859-2", false)),
  CP1251(1, new Encoding.SingleByte("windows-1251", false)),
  KOI8R(1, new Encoding.SingleByte("KOI8-R", false)),
  GBK(2, new Encoding.Chinese("GBK")),
  GB18030(4, new Encoding.Chinese("GB18030")),
  UTF8MB3(3, null),
  UTF8MB4(4, null);

  /** MySQL has these, so asking for one is no mistake of the user's. */
  private static final Set<String> UNSUPPORTED =
      Set.of(
          """
      armscii8 big5 cp1250 cp1256 cp1257 cp850 cp852 cp866 cp932 dec8 eucjpms euckr gb2312
      geostd8 greek hebrew hp8 keybcs2 koi8u latin5 latin7 macce macroman sjis swe7
      tis620 ucs2 ujis utf16 utf16le utf32
      """
              .split("\\s+"));

  private final int maxBytes;
  private final @Nullable Encoding encoding;

  CharacterSet(int maxBytes, @Nullable Encoding encoding) {
    this.maxBytes = maxBytes;
    this.encoding = encoding;
  }

  /** Finds a character set by its name in any case, or fails. {@code utf8} means utf8mb3. */
  public static CharacterSet named(String name) {
    CharacterSet set = byName(name);
    if (set == null) {
      throw isInMySql(name)
          ? SqlException.notSupported("the character set " + name)
          : new SqlException(ErrorCode.UNKNOWN_CHARACTER_SET, name);
    }
    return set;
  }

  public static boolean isInMySql(String name) {
    return byName(name) != null || UNSUPPORTED.contains(name.toLowerCase(Locale.ROOT));
  }

  private static @Nullable CharacterSet byName(String name) {
    for (CharacterSet set : values()) {
      if (set.name().equalsIgnoreCase(name)) {
        return set;
      }
    }
    return name.equalsIgnoreCase("utf8") ? UTF8MB3 : null;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The bytes of its widest character. */
  public int maxBytes() {
    return maxBytes;
  }

  /** Whether a vector holds a string's own bytes. */
  public boolean isHeldAsIs() {
    return encoding == null;
  }

  @Nullable Encoding encoding() {
    return encoding;
  }

  public boolean isUtf8() {
    return this == UTF8MB3 || this == UTF8MB4;
  }

  public boolean contains(int codePoint) {
    return encoding != null
        ? encoding.contains(codePoint)
        : Utf8.encodedLength(codePoint) <= maxBytes;
  }

  /** Whether every string that a vector holds for the other set is, unchanged, one of this set. */
  public boolean takesUnchanged(CharacterSet other) {
    return this == other
        || switch (this) {
          case BINARY -> other.isHeldAsIs();
          case UTF8MB4, GB18030 -> other != BINARY;
          case UTF8MB3 -> other != BINARY && other.maxBytes < maxBytes;
          default -> other == ASCII;
        };
  }

  /** The end of the longest prefix of some UTF-8 that has only characters of this set. */
  public int validEnd(byte[] text, int start, int end) {
    if (this == BINARY || Ascii.isAscii(text, start, end)) {
      return end;
    }
    int position = start;
    while (position < end) {
      int codePoint = Utf8.codePointAt(text, position, end);
      if (codePoint == Utf8.MALFORMED || !contains(codePoint)) {
        break;
      }
      position += Utf8.encodedLength(codePoint);
    }
    return position;
  }

  public Collation defaultCollation() {
    return switch (this) {
      case BINARY -> Collation.BINARY;
      case ASCII, LATIN2, CP1251, KOI8R, UTF8MB3 -> Collation.valueOf(name() + "_GENERAL_CI");
      case LATIN1 -> Collation.LATIN1_SWEDISH_CI;
      case GBK -> Collation.GBK_CHINESE_CI;
      case GB18030 -> Collation.GB18030_CHINESE_CI;

      case UTF8MB4 -> Collation.UTF8MB4_0900_AI_CI;
    };
  }

  /** The collation that the attribute BINARY asks for. */
  public Collation binaryCollation() {
    return this == BINARY ? Collation.BINARY : Collation.valueOf(name() + "_BIN");
  }
}
