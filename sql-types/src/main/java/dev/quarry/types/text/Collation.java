package dev.quarry.types.text;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A character set with its rules for comparing. */
@SuppressWarnings("ImmutableEnumChecker") // the collator is made on first use and never changes
public enum Collation {
  UTF8MB3_GENERAL_CI(33, CharacterSet.UTF8MB3, true, "utf8mb4_general_ci"),
  UTF8MB4_GENERAL_CI(45, CharacterSet.UTF8MB4, true, "utf8mb4_general_ci"),
  UTF8MB4_BIN(46, CharacterSet.UTF8MB4, true, null),
  BINARY(63, CharacterSet.BINARY, false, null),
  UTF8MB3_BIN(83, CharacterSet.UTF8MB3, true, null),
  UTF8MB3_UNICODE_CI(192, CharacterSet.UTF8MB3, true, "utf8mb4_unicode_ci"),
  UTF8MB3_UNICODE_520_CI(214, CharacterSet.UTF8MB3, true, "utf8mb4_unicode_520_ci"),
  UTF8MB4_UNICODE_CI(224, CharacterSet.UTF8MB4, true, "utf8mb4_unicode_ci"),
  UTF8MB4_UNICODE_520_CI(246, CharacterSet.UTF8MB4, true, "utf8mb4_unicode_520_ci"),
  UTF8MB4_0900_AI_CI(255, CharacterSet.UTF8MB4, false, "utf8mb4_0900_ai_ci"),
  UTF8MB4_0900_BIN(309, CharacterSet.UTF8MB4, false, null);

  private final int id;
  private final CharacterSet characterSet;
  private final boolean padSpace;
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

  /** Finds a collation by its name in any case. {@code utf8_} means {@code utf8mb3_}. */
  public static @Nullable Collation byName(String name) {
    String wanted = name.toUpperCase(Locale.ROOT).replace("UTF8_", "UTF8MB3_");
    for (Collation collation : values()) {
      if (collation.name().equals(wanted)) {
        return collation;
      }
    }
    return null;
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

  /** Whether it ignores case and accents. If not, characters are equal only if their bytes are. */
  public boolean isCaseInsensitive() {
    return weightFile != null;
  }

  public Collator collator() {
    Collator known = collator;
    if (known == null) {
      if (weightFile != null) {
        known = new WeightCollator(weightFile, padSpace);
      } else {
        known = padSpace ? new PaddedBinaryCollator() : new BinaryCollator();
      }
      collator = known;
    }
    return known;
  }
}
