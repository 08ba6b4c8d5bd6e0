package dev.quarry.types.text;

import com.google.common.base.Splitter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a language's collation departs from the one that it is based on. Each line of its file is a
 * character, or a sequence that weighs as one, and its weights at each level: {@code
 * UTF-8=letters[,accents,case]}, all in hexadecimal.
 */
final class Tailoring {
  @SuppressWarnings("ArrayRecordComponent") // never changed or compared
  record Rule(byte[] text, char[] weights) {}

  /** By their first byte, the longest first. */
  private final Rule[][] rules = new Rule[1 << Byte.SIZE][];

  /** The letters are level 1. */
  Tailoring(String name, int level) {
    List<Rule> all =
        DataFiles.lines(name + ".tailoring")
            .map(line -> rule(line, level))
            .sorted(Comparator.comparingInt(rule -> -rule.text.length))
            .toList();
    Arrays.setAll(
        rules,
        first -> all.stream().filter(rule -> rule.text[0] == (byte) first).toArray(Rule[]::new));
  }

  private static Rule rule(String line, int level) {
    List<String> parts = Splitter.onPattern("[=,]").splitToList(line);
    byte[] packed = HexFormat.of().parseHex(parts.get(level));
    char[] weights = new char[packed.length / Character.BYTES];
    ByteBuffer.wrap(packed).asCharBuffer().get(weights);
    return new Rule(HexFormat.of().parseHex(parts.get(0)), weights);
  }

  /** The longest rule whose text stands at a position. */
  @Nullable Rule at(byte[] text, int position, int end) {
    for (Rule rule : rules[text[position] & 0xFF]) {
      int length = rule.text.length;
      if (length <= end - position
          && Arrays.equals(rule.text, 0, length, text, position, position + length)) {
        return rule;
      }
    }
    return null;
  }
}
