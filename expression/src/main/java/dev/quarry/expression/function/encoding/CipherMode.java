package dev.quarry.expression.function.encoding;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value of {@code block_encryption_mode}, such as {@code aes-256-cbc}. */
public record CipherMode(int keyBits, String chaining) {
  public static final CipherMode DEFAULT = new CipherMode(128, "ecb");

  /** In the order in which MySQL numbers them. */
  private static final List<CipherMode> ALL =
      Stream.of("ecb", "cbc", "cfb1", "cfb8", "cfb128", "ofb")
          .flatMap(chaining -> Stream.of(128, 192, 256).map(bits -> new CipherMode(bits, chaining)))
          .toList();

  /** By its number, or by its name in any case. */
  public static @Nullable CipherMode find(Object key) {
    for (int i = 0; i < ALL.size(); i++) {
      CipherMode mode = ALL.get(i);
      if (key instanceof Long number
          ? number == i
          : mode.toString().equalsIgnoreCase(key.toString())) {

        return mode;
      }
    }
    return null;
  }

  public boolean needsVector() {
    return !chaining.equals("ecb");
  }

  /** Whether it works on whole blocks, and not on a stream. */
  boolean pads() {
    return !needsVector() || chaining.equals("cbc");
  }

  boolean feedsBackBits() {
    return chaining.equals("cfb1");
  }

  /** The JDK's name for it, or for the bare cipher that {@link BitFeedback} needs. */
  String transformation() {
    return feedsBackBits()
        ? "AES/ECB/NoPadding"
        : "AES/" + chaining + (pads() ? "/PKCS5Padding" : "/NoPadding");
  }

  @Override
  public String toString() {
    return "aes-" + keyBits + "-" + chaining;
  }
}
