package dev.quarry.types.text;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A character set with its rules for comparing. */
@SuppressWarnings("ImmutableEnumChecker") // the collator is made on first use and never changes
public enum Collation {
  KOI8R_GENERAL_CI(7, CharacterSet.KOI8R, true, "koi8r_general_ci"),
  LATIN1_SWEDISH_CI(8, CharacterSet.LATIN1, true, "latin1_swedish_ci"),
  LATIN2_GENERAL_CI(9, CharacterSet.LATIN2, true, "latin2_general_ci"),
  ASCII_GENERAL_CI(11, CharacterSet.ASCII, true, "ascii_general_ci"),
  GBK_CHINESE_CI(28, CharacterSet.GBK, true, "gbk_chinese_ci"),
  UTF8MB3_GENERAL_CI(33, CharacterSet.UTF8MB3, true, "utf8mb4_general_ci"),
  UTF8MB4_GENERAL_CI(45, CharacterSet.UTF8MB4, true, "utf8mb4_general_ci"),
  UTF8MB4_BIN(46, CharacterSet.UTF8MB4, true, null),
  LATIN1_BIN(47, CharacterSet.LATIN1, true, "latin1_bin"),
  LATIN1_GENERAL_CI(48, CharacterSet.LATIN1, true, "latin1_general_ci"),
  LATIN1_GENERAL_CS(49, CharacterSet.LATIN1, true, "latin1_general_cs"),
  CP1251_BIN(50, CharacterSet.CP1251, true, "cp1251_bin"),
  CP1251_GENERAL_CI(51, CharacterSet.CP1251, true, "cp1251_general_ci"),
  BINARY(63, CharacterSet.BINARY, false, null),
  ASCII_BIN(65, CharacterSet.ASCII, true, null),
  KOI8R_BIN(74, CharacterSet.KOI8R, true, "koi8r_bin"),
  LATIN2_BIN(77, CharacterSet.LATIN2, true, "latin2_bin"),
  UTF8MB3_BIN(83, CharacterSet.UTF8MB3, true, null),
  GBK_BIN(87, CharacterSet.GBK, true, "gbk_bin"),
  UTF8MB3_UNICODE_CI(192, CharacterSet.UTF8MB3, true, "utf8mb4_unicode_ci"),
  UTF8MB3_UNICODE_520_CI(214, CharacterSet.UTF8MB3, true, "utf8mb4_unicode_520_ci"),
  UTF8MB4_UNICODE_CI(224, CharacterSet.UTF8MB4, true, "utf8mb4_unicode_ci"),
  UTF8MB4_UNICODE_520_CI(246, CharacterSet.UTF8MB4, true, "utf8mb4_unicode_520_ci"),
  GB18030_CHINESE_CI(248, CharacterSet.GB18030, true, "gb18030_chinese_ci"),
  GB18030_BIN(249, CharacterSet.GB18030, true, "gb18030_bin"),
  UTF8MB4_0900_AI_CI(255, CharacterSet.UTF8MB4, false, "utf8mb4_0900_ai_ci"),
  UTF8MB4_0900_AS_CS(278, CharacterSet.UTF8MB4, false, null),
  UTF8MB4_0900_AS_CI(305, CharacterSet.UTF8MB4, false, null),
  UTF8MB4_0900_BIN(309, CharacterSet.UTF8MB4, false, null);

  private static final String ACCENTS = "utf8mb4_0900_as_cs.2";
  private static final String CASE = "utf8mb4_0900_as_cs.3";

  private final int id;
  private final CharacterSet characterSet;
  private final boolean padSpace;
  private final boolean caseInsensitive = name().endsWith("_CI");
  private final @Nullable String weightFile;

  /** Threads may race to set it: a collator has only final fields, and any of them will do. */
  private @Nullable Collator collator;

  Collation(int id, CharacterSet characterSet, boolean padSpace, @Nullable String weightFile) {
    this.id = id;
    this.characterSet = characterSet;
    this.padSpace = padSpace;
    this.weightFile = weightFile;
  }

  public static @Nullable Collation byId(int id) {
    for (Collation collation : values()) {
      if (collation.id == id) {
        return collation;
      }
    }
    return null;
  }

  /** Finds a collation by its name in any case, or fails. {@code utf8_} means {@code utf8mb3_}. */
  public static Collation named(String name) {
    String wanted = name.toUpperCase(Locale.ROOT).replace("UTF8_", "UTF8MB3_");
    for (Collation collation : values()) {
      if (collation.name().equals(wanted)) {
        return collation;
      }
    }
    throw wanted.matches(".*_(CI|CS|KS|BIN)")
            && CharacterSet.isInMySql(name.replaceFirst("_.*", ""))
        ? SqlException.notSupported("the collation " + name)
        : new SqlException(ErrorCode.UNKNOWN_COLLATION, name);
  }

  /** MySQL's number for it, used on the wire and on disk. */
  public int id() {
    return id;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public CharacterSet characterSet() {
    return characterSet;
  }

  /** Whether trailing spaces make no difference to a comparison. */
  public boolean padSpace() {
    return padSpace;
  }

  public boolean isCaseInsensitive() {
    return caseInsensitive;
  }

  /** Whether it orders text by its bytes or code points. */
  public boolean isBin() {
    return name().endsWith("_BIN");
  }

  public Collator collator() {
    Collator known = collator;
    if (known == null) {
      known = newCollator();
      collator = known;
    }
    return known;
  }

  private Collator newCollator() {
    if (weightFile != null) {
      return new WeightCollator(weightFile, padSpace);
    }
    return switch (this) {
      case UTF8MB4_0900_AS_CI -> new LevelCollator(UTF8MB4_0900_AI_CI.collator(), ACCENTS);
      case UTF8MB4_0900_AS_CS -> new LevelCollator(UTF8MB4_0900_AI_CI.collator(), ACCENTS, CASE);
      default -> padSpace ? new PaddedBinaryCollator() : new BinaryCollator();
    };
  }
}
