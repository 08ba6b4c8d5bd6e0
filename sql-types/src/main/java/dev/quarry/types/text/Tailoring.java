package dev.quarry.types.text;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a language's collation departs from the one that it is based on. Each line of its file is a
 * character, or a sequence that weighs as one, and its weights: {@code UTF-8=weights}, both in
 * hexadecimal.
 */
final class Tailoring {
  @SuppressWarnings("ArrayRecordComponent") // never changed or compared
  record Rule(byte[] text, char[] weights) {}

  /** By their first byte, the longest first. */
  private final Rule[][] rules = new Rule[1 << Byte.SIZE][];

  Tailoring(String name) {
    List<Rule> all =
        DataFiles.lines(name + ".tailoring")
            .map(Tailoring::rule)
            .sorted(Comparator.comparingInt(rule -> -rule.text.length))
            .toList();
    Arrays.setAll(
        rules,
        first -> all.stream().filter(rule -> rule.text[0] == (byte) first).toArray(Rule[]::new));
  }

  private static Rule rule(String line) {
    int middle = line.indexOf('=');
    byte[] packed = HexFormat.of().parseHex(line, middle + 1, line.length());
    char[] weights = new char[packed.length / Character.BYTES];
    ByteBuffer.wrap(packed).asCharBuffer().get(weights);
    return new Rule(HexFormat.of().parseHex(line, 0, middle), weights);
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
