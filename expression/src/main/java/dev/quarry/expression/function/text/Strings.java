package dev.quarry.expression.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Call;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import java.util.Arrays;

/** What the string functions share. A binary string counts bytes, and any other characters. */
public final class Strings {
  /** MySQL's default {@code max_allowed_packet}, which limits the result of a function. */
  public static final int MAX_RESULT_BYTES = 64 << 20;

  private static final int EXCERPT_CHARACTERS = 128;

  private Strings() {}

  public static boolean isBinary(SqlType type) {
    return type.collation() == Collation.BINARY;
  }

  public static int length(SqlType type, Slice text) {
    return isBinary(type) ? text.length() : Utf8.length(text.data(), text.start(), text.end());
  }

  /** The position that many characters after {@code from}, or the text's end. */
  public static int skip(SqlType type, Slice text, int from, long characters) {
    if (characters >= text.end() - from) {
      return text.end();
    }
    return isBinary(type)
        ? from + (int) Math.max(0, characters)
        : Utf8.skip(text.data(), from, text.end(), characters);
  }

  /** The call's own converter between character sets. */
  public static Recoder recoder(Call call) {
    return call.state(Recoder.class, Recoder::new);
  }

  /**
   * The first argument in the character set of the result. {@link #recoder} tells what was lost.
   */
  public static Slice recode(Call call, Slice text) {
    return recoder(call)
        .convert(
            text,
            call.argumentType(0).collation().characterSet(),
            call.resultType().collation().characterSet());
  }

  /** Whether the bytes of {@code part} stand at that position, which may be out of bounds. */
  public static boolean standsAt(Slice text, int position, Slice part) {
    return position >= text.start()
        && position <= text.end() - part.length()
        && Arrays.equals(
            text.data(), position, position + part.length(), part.data(), part.start(), part.end());
  }

  /** Fills a BINARY result up to its type's length. */
  public static Slice padWithZeros(Call call, Slice bytes) {
    ByteBuilder padded = call.buffer().append(bytes);
    while (padded.length() < call.resultType().length()) {
      padded.append(0);
    }
    return padded.slice();
  }

  /** Warns if a result of that many bytes is too long, in which case it is NULL. */
  public static boolean isTooLong(Call call, double bytes) {
    if (bytes > MAX_RESULT_BYTES) {
      call.warn(ErrorCode.RESULT_TOO_LARGE, call.expression().function().name(), MAX_RESULT_BYTES);
    }
    return bytes > MAX_RESULT_BYTES;
  }

  /** The start of a text, for a message. */
  public static String excerpt(Slice text) {
    int end = Utf8.skip(text.data(), text.start(), text.end(), EXCERPT_CHARACTERS);
    return new String(text.data(), text.start(), end - text.start(), UTF_8);
  }

  /** Warns of an argument that a function cannot read. */
  public static void warnOfArgument(Call call, String kind, Slice value) {
    call.warn(
        ErrorCode.WRONG_VALUE_FOR_FUNCTION,
        kind,
        excerpt(value),
        call.expression().function().name());
  }

  /** Whether even ASCII may change on its way from the first argument to the result. */
  public static boolean changesWidth(Call call) {
    return call.argumentType(0).collation().characterSet().minBytes()
        != call.resultType().collation().characterSet().minBytes();
  }
}
