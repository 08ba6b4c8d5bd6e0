package dev.quarry.expression.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.PercentEscaper;
import dev.quarry.types.json.Json;
import java.net.URLDecoder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place in a document, written as the fragment of a URI (RFC 6901). */
record Pointer(@Nullable Pointer parent, Object step) {
  static final Pointer ROOT = new Pointer(null, "#");

  private static final PercentEscaper ESCAPER = new PercentEscaper("-._~", false);

  /** The step is a name, a member's key or a position. */
  Pointer then(Object next) {
    return new Pointer(this, next);
  }

  /** The steps of a pointer that is written out. */
  static List<String> steps(String fragment) {
    return Stream.of(fragment.split("/", -1))
        .skip(1)
        .map(
            step ->
                URLDecoder.decode(
                    step.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8))
        .map(step -> step.replace("~1", "/").replace("~0", "~"))
        .toList();
  }

  @Override
  public String toString() {
    String text = (step instanceof Json key ? key.bytes() : step).toString();
    return parent == null
        ? text
        : parent + "/" + ESCAPER.escape(text.replace("~", "~0").replace("/", "~1"));
  }
}
