package dev.quarry.types.text;

import com.google.common.base.Suppliers;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which characters a string may hold, and their bytes outside. Inside vectors, all text is UTF-8.
 */
@SuppressWarnings("ImmutableEnumChecker") // an encoding never changes
public enum CharacterSet {
  BINARY(1, null, ""),
  ASCII(1, null, "general_ci"),
  UTF8MB3(3, null, "general_ci"),
  UTF8MB4(4, null, "0900_ai_ci"),
  UCS2(2, "UTF-16BE", "general_ci"),
  UTF16(4, "UTF-16BE", "general_ci"),
  UTF16LE(4, "UTF-16LE", "general_ci"),
  UTF32(4, "UTF-32BE", "general_ci"),
  CP850(1, "IBM850", "general_ci"),
  CP852(1, "IBM852", "general_ci"),
  CP866(1, "IBM866", "general_ci"),
  CP1250(1, "windows-1250", "general_ci"),
  CP1251(1, "windows-1251", "general_ci"),
  CP1256(1, "windows-1256", "general_ci"),
  CP1257(1, "windows-1257", "general_ci"),
  GREEK(1, "ISO-8859-7", "general_ci"),
  HEBREW(1, "ISO-8859-8", "general_ci"),
  KOI8R(1, "KOI8-R", "general_ci"),
  KOI8U(1, "KOI8-U", "general_ci"),
  LATIN1(1, "windows-1252", "swedish_ci"),
  LATIN2(1, "ISO-8859-2", "general_ci"),
  LATIN5(1, "ISO-8859-9", "turkish_ci"),
  LATIN7(1, "ISO-8859-13", "general_ci"),
  MACCE(1, "x-MacCentralEurope", "general_ci"),
  MACROMAN(1, "x-MacRoman", "general_ci"),
  BIG5(2, "Big5", "chinese_ci"),
  CP932(2, "windows-31j", "japanese_ci"),
  EUCKR(2, "x-windows-949", "korean_ci"),
  GB2312(2, "GB2312", "chinese_ci"),
  GB18030(4, "GB18030", "chinese_ci"),
  GBK(2, "GBK", "chinese_ci"),
  SJIS(2, "Shift_JIS", "japanese_ci"),
  UJIS(3, "EUC-JP", "japanese_ci");

  /** MySQL has these, so asking for one is no mistake of the user's. */
  private static final Set<String> UNSUPPORTED =
      Set.of("armscii8", "dec8", "eucjpms", "geostd8", "hp8", "keybcs2", "swe7", "tis620");

  private final int maxBytes;
  private final String defaultRules;
  private final @Nullable Supplier<Encoding> encoding;

  CharacterSet(int maxBytes, @Nullable String jdkName, String defaultRules) {
    this.maxBytes = maxBytes;
    this.defaultRules = defaultRules;
    encoding =
        jdkName == null ? null : Suppliers.memoize(() -> newEncoding(Charset.forName(jdkName)));
  }

  private Encoding newEncoding(Charset charset) {
    if (isUnicode() || this == GB18030) {
      return new Encoding.MultiByte(
          charset, this == UCS2 ? Character::isBmpCodePoint : any -> true);
    }
    IntPredicate inMySql = new WeightTable(binaryCollation().sqlName())::has;
    return maxBytes == 1
        ? new Encoding.SingleByte(charset, inMySql)
        : Encoding.MultiByte.shared(charset, inMySql);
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
    return encoding == null ? null : encoding.get();
  }

  /** The bytes of its narrowest character. Where that is one, ASCII stands for itself. */
  public int minBytes() {
    return switch (this) {
      case UCS2, UTF16, UTF16LE -> 2;
      case UTF32 -> 4;
      default -> 1;
    };
  }

  /** How many of its own bytes a string may take for each that a vector holds. */
  public int growth() {
    return isHeldAsIs() ? 1 : maxBytes;
  }

  public boolean isUnicode() {
    return this == UTF8MB3 || this == UTF8MB4 || minBytes() > 1;
  }

  public boolean contains(int codePoint) {
    return encoding != null
        ? encoding.get().contains(codePoint)
        : Utf8.encodedLength(codePoint) <= maxBytes;
  }

  /** Whether every string that a vector holds for the other set is, unchanged, one of this set. */
  public boolean takesUnchanged(CharacterSet other) {
    return this == other
        || switch (this) {
          case BINARY -> other.isHeldAsIs();
          case UTF8MB4, UTF16, UTF16LE, UTF32, GB18030 -> other != BINARY;
          case UTF8MB3, UCS2 -> other != BINARY && other.maxBytes < UTF8MB4.maxBytes;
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
    return this == BINARY
        ? Collation.BINARY
        : Collation.valueOf(name() + "_" + defaultRules.toUpperCase(Locale.ROOT));
  }

  /** The collation that the attribute BINARY asks for. */
  public Collation binaryCollation() {
    return this == BINARY ? Collation.BINARY : Collation.valueOf(name() + "_BIN");
  }
}
