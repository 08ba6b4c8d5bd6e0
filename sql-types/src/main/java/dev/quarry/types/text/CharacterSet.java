package dev.quarry.types.text;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which characters a string may hold. Inside vectors, all text is UTF-8. */
public enum CharacterSet {
  BINARY(1),
  UTF8MB3(3),
  UTF8MB4(4);

  private final int maxBytes;

  CharacterSet(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Finds a character set by its name in any case. {@code utf8} means utf8mb3. */
  public static @Nullable CharacterSet byName(String name) {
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

  public Collation defaultCollation() {
    return switch (this) {
      case BINARY -> Collation.BINARY;
      case UTF8MB3 -> Collation.UTF8MB3_GENERAL_CI;
      case UTF8MB4 -> Collation.UTF8MB4_0900_AI_CI;
    };
  }

  /** The collation that the attribute BINARY asks for. */
  public Collation binaryCollation() {
    return switch (this) {
      case BINARY -> Collation.BINARY;
      case UTF8MB3 -> Collation.UTF8MB3_BIN;
      case UTF8MB4 -> Collation.UTF8MB4_BIN;
    };
  }
}
