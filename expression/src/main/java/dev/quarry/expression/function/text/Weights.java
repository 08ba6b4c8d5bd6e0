package dev.quarry.expression.function.text;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import org.jspecify.annotations.Nullable;

/** WEIGHT_STRING. */
public final class Weights {
  private Weights() {}

  /**
   * The weights that Quarry has for other character sets keep MySQL's order, but not its values.
   */
  public static boolean areKnown(Collation collation) {
    return collation == Collation.BINARY
        || collation.isBin()
        || collation.characterSet().isUnicode();
  }

  @Scalar(name = "weight_string", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static @Nullable Slice weights(Call call, Slice text) {
    Collation collation = call.argumentType(0).collation();
    CharacterSet set = collation.characterSet();
    if (!set.isUnicode()) {
      return Strings.recode(call, text);
    }
    ByteBuilder out = call.buffer();
    if (collation.isBin() && collation.padSpace()) {
      for (int at = text.start(); at < text.end(); at = Utf8.next(text.data(), at, text.end())) {
        int codePoint = Utf8.codePointAt(text.data(), at, text.end());
        if (set.maxBytes() == CharacterSet.UTF8MB4.maxBytes()) {
          out.append(codePoint >> Short.SIZE);
        }
        out.append(codePoint >> Byte.SIZE).append(codePoint);
      }
    } else {
      collation.collator().appendWeights(text.data(), text.start(), text.end(), out);
    }
    return Strings.isTooLong(call, out.length()) ? null : out.slice();
  }
}
