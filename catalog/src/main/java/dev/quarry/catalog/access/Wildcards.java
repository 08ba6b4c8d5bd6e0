package dev.quarry.catalog.access;

import java.util.BitSet;
import java.util.Comparator;

/**
 * The patterns of hosts and databases, in which {@code %} and {@code _} mean what they do to LIKE.
 */
final class Wildcards {
  /** Where several patterns match, MySQL takes the one whose first wildcard comes last. */
  static final Comparator<String> MOST_SPECIFIC_FIRST =
      Comparator.comparingInt(Wildcards::firstWildcard)
          .thenComparingInt(String::length)
          .reversed()
          .thenComparing(Comparator.naturalOrder());

  private Wildcards() {}

  static boolean matches(String pattern, String text) {
    // Which prefixes of the text the pattern so far can match.
    BitSet ends = new BitSet();
    ends.set(0);
    for (int i = 0; i < pattern.length() && !ends.isEmpty(); i++) {
      char symbol = pattern.charAt(i);
      if (symbol == '%') {
        ends.set(ends.nextSetBit(0), text.length() + 1);
        continue;
      }
      char literal = symbol == '\\' && i + 1 < pattern.length() ? pattern.charAt(++i) : symbol;
      BitSet next = new BitSet();
      ends.stream()
          .filter(end -> end < text.length() && (symbol == '_' || text.charAt(end) == literal))
          .forEach(end -> next.set(end + 1));
      ends = next;
    }
    return ends.get(text.length());
  }

  /** Whether one pattern matches all that another does. It may say no where that is hard to see. */
  static boolean covers(String wide, String narrow) {
    int wildcard = firstWildcard(wide);
    if (wildcard == wide.length() - 1
        && wide.endsWith("%")
        && narrow.startsWith(wide.substring(0, wildcard))) {
      return true;
    }
    return wide.equals(narrow)
        || (firstWildcard(narrow) == Integer.MAX_VALUE
            && matches(wide, narrow.replaceAll("\\\\(.)", "$1")));
  }

  private static int firstWildcard(String pattern) {
    for (int i = 0; i < pattern.length(); i += pattern.charAt(i) == '\\' ? 2 : 1) {
      if (pattern.charAt(i) == '%' || pattern.charAt(i) == '_') {
        return i;
      }
    }
    return Integer.MAX_VALUE;
  }
}
