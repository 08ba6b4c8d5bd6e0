package dev.quarry.expression.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.function.Types;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.SqlLocale;
import dev.quarry.types.text.Utf8;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lengths that MySQL gives the results of single functions, where {@link Returns} has only a
 * rule for their kind. Drivers report them, and CREATE TABLE ... SELECT sizes its columns by them.
 */
final class ResultLengths {
  private static final Pattern FORMAT_PART = Pattern.compile("(?s)%(.)|.");
  private static final int BASE64_LINE = 76;
  private static final int CIPHER_BLOCK = 16;

  private ResultLengths() {}

  /** The type with its function's own length. The arguments are those before conversion. */
  static SqlType apply(String function, List<Expression> arguments, SqlType type) {
    long length = of(function, arguments);
    if (length < 0) {
      return type;
    }
    return type.kind().isString()
        ? Types.string(length, type.collation())
        : type.withLength(length);
  }

  private static long of(String function, List<Expression> arguments) {
    SqlType first = arguments.isEmpty() ? SqlType.NULL : arguments.get(0).type();
    long characters = first.textLength();
    long bytes =
        characters
            * (first.kind() == TypeKind.TEXT ? 1 : first.collation().characterSet().maxBytes());
    return switch (function) {
      case "quarter", "weekday", "dayofweek" -> 1;
      case "month", "day", "minute", "second", "week" -> 2;
      case "hour", "dayofyear", "ascii" -> 3;
      case "yearweek" -> 6;
      case "to_days", "datediff", "time_to_sec" -> 7;
      case "truncate" ->
          first.kind() == TypeKind.DECIMAL
                  && constant(arguments.get(1), Long.MAX_VALUE) < first.scale()
              ? Math.max(1, Types.integerDigits(first) + Math.max(0, constant(arguments.get(1), 0)))
              : -1;
      case "crc32" -> SqlType.INT.length();
      case "ord", "bit_length" -> SqlType.BIGINT.length();
      case "conv" -> Long.SIZE + 1;
      case "get_format" -> 17;
      case "inet_ntoa" -> 31;
      case "md5" -> 32;
      case "uuid", "bin_to_uuid" -> 36;
      case "inet6_ntoa" -> 39;
      case "sha1" -> 40;
      case "sha2" ->
          constant(arguments.get(1), 0) <= 0
              ? -1
              : Math.min(512, constant(arguments.get(1), 0)) / 4;
      case "char" -> (long) Integer.BYTES * arguments.size();
      case "hex" -> first.kind().isNumeric() ? 16 : 2 * bytes;
      case "unhex" -> (bytes + 1) / 2;
      case "to_base64" -> (bytes + 2) / 3 * 4 + Math.max(0, (bytes + 2) / 3 * 4 - 1) / BASE64_LINE;
      case "from_base64" -> bytes * 3 / 4;
      case "aes_encrypt" -> (bytes / CIPHER_BLOCK + 1) * CIPHER_BLOCK;
      case "aes_decrypt" -> bytes;
      case "random_bytes" -> 1024;
      case "format" -> characters + characters / 3 + SqlType.MAX_DECIMAL_SCALE + 2;
      case "quote" -> Math.max("NULL".length(), 2 * characters + 2);
      case "soundex" -> Math.max(4, characters);
      case "make_set" ->
          arguments.stream().skip(1).mapToLong(part -> part.type().textLength() + 1).sum() - 1;
      case "export_set" ->
          Long.SIZE
                  * Math.max(
                      arguments.get(1).type().textLength(), arguments.get(2).type().textLength())
              + (Long.SIZE - 1) * arguments.get(3).type().textLength();
      case "substring" -> ofSubstring(characters, arguments);
      case "dayname" -> longest(locale(arguments.get(1)).days());
      case "monthname" -> longest(locale(arguments.get(1)).months());
      case "date_format", "time_format" ->
          arguments.get(1) instanceof Constant format && format.value() instanceof byte[] text
              ? FORMAT_PART
                  .matcher(new String(text, UTF_8))
                  .results()
                  .mapToLong(part -> ofSpecifier(part.group(1)))
                  .sum()
              : -1;
      default -> -1;
    };
  }

  private static long constant(Expression value, long otherwise) {
    return value instanceof Constant constant
            && value.type().kind().isInteger()
            && constant.value() instanceof Long number
        ? number
        : otherwise;
  }

  private static long ofSubstring(long characters, List<Expression> arguments) {
    long position = constant(arguments.get(1), 1);
    long rest =
        position < 0 ? Math.min(characters, -position) : characters - Math.max(1, position) + 1;
    long wanted = arguments.size() == 2 ? rest : constant(arguments.get(2), rest);
    return Math.max(0, wanted < 0 ? rest : Math.min(rest, wanted));
  }

  private static SqlLocale locale(Expression number) {
    return SqlLocale.of(constant(number, 0));
  }

  private static long longest(List<byte[]> names) {
    return names.stream().mapToInt(name -> Utf8.length(name, 0, name.length)).max().orElseThrow();
  }

  private static long ofSpecifier(@Nullable String letter) {
    return switch (letter == null ? "" : letter) {
      case "M", "W" -> 64;
      case "a", "b" -> 32;
      case "r" -> 11;
      case "T" -> 8;
      case "H", "k" -> 7;
      case "f" -> 6;
      case "D", "Y", "X", "x" -> 4;
      case "j" -> 3;
      case "U", "u", "V", "v", "y", "m", "d", "h", "I", "i", "l", "p", "S", "s", "c", "e" -> 2;
      default -> 1;
    };
  }
}
