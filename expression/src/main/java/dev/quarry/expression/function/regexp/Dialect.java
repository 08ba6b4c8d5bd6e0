package dev.quarry.expression.function.regexp;

import static java.util.Objects.requireNonNull;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a pattern of MySQL's for {@code java.util.regex}, and gives its errors MySQL's numbers.
 *
 * <p>A pattern can loop or backtrack over parts that match nothing, and so read no character. Such
 * parts get a <i>probe</i>, an empty look-ahead. Under transparent bounds that asks the {@link
 * Subject} for its length, which counts as a step.
 */
final class Dialect {
  private static final String PROBE = "(?=)";
  private static final int MAX_LENGTH = 1 << 16;
  private static final Pattern GROUP_OPENING =
      Pattern.compile("\\((\\?([:=!>]|<[=!]|<\\w+>|[a-z-]*[:)]))?");
  private static final Pattern POSIX_CLASS = Pattern.compile("\\[:(\\^?)([\\w<>]+):]");
  private static final Pattern BRACED = Pattern.compile("\\\\[pPxN]\\{[^}]*}|\\\\k<\\w+>|\\\\c.");

  /** By a part of the JDK's description. */
  private static final Map<String, ErrorCode> ERRORS =
      Map.of(
          "Unclosed group", ErrorCode.REGEXP_MISMATCHED_PARENTHESIS,
          "Unmatched closing", ErrorCode.REGEXP_MISMATCHED_PARENTHESIS,
          "Unclosed character class", ErrorCode.REGEXP_MISSING_BRACKET,
          "Illegal character range", ErrorCode.REGEXP_INVALID_RANGE,
          "Illegal repetition range", ErrorCode.REGEXP_MAX_BELOW_MIN,
          "Unclosed counted closure", ErrorCode.REGEXP_BAD_INTERVAL,
          "Look-behind", ErrorCode.REGEXP_LOOK_BEHIND_LIMIT,
          "Unknown character property", ErrorCode.REGEXP_ILLEGAL_ARGUMENT);

  private final String source;
  private final StringBuilder out = new StringBuilder();
  private int at;
  private int highestReference;

  private Dialect(String source) {
    this.source = source;
  }

  static Matcher compile(String source, int flags) {
    if (source.isEmpty() || source.length() > MAX_LENGTH) {
      throw new SqlException(
          source.isEmpty() ? ErrorCode.REGEXP_ILLEGAL_ARGUMENT : ErrorCode.REGEXP_PATTERN_TOO_BIG);
    }
    Dialect dialect = new Dialect(source);
    try {
      Matcher matcher =
          Pattern.compile(dialect.rewrite(), flags | Pattern.UNICODE_CHARACTER_CLASS).matcher("");
      if (dialect.highestReference > matcher.groupCount()) {
        throw new SqlException(ErrorCode.REGEXP_INVALID_BACK_REFERENCE);
      }
      return matcher.useTransparentBounds(true);
    } catch (PatternSyntaxException e) {
      throw new SqlException(
          ERRORS.entrySet().stream()
              .filter(entry -> e.getDescription().contains(entry.getKey()))
              .map(Map.Entry::getValue)
              .findAny()
              .orElse(ErrorCode.REGEXP_SYNTAX));
    }
  }

  private String rewrite() {
    while (at < source.length()) {
      switch (source.charAt(at)) {
        case '\\' -> escape(false);
        case '[' -> characterClass();
        case '(' -> group();
        case '|' -> {
          copy(1);
          probe();
        }
        case '^', '$' -> emptyAtom(1);
        case '{' -> interval();
        default -> copy(1);
      }
    }
    return out.toString();
  }

  private void copy(int length) {
    out.append(source, at, at + length);
    at += length;
  }

  private boolean atQuantifier(int position) {
    return position < source.length() && "*+?{".indexOf(source.charAt(position)) >= 0;
  }

  private void probe() {
    if (atQuantifier(at)) {
      throw new SqlException(ErrorCode.REGEXP_SYNTAX);
    }
    out.append(PROBE);
  }

  private void emptyAtom(int length) {
    boolean repeated = atQuantifier(at + length);
    out.append(repeated ? "(?:" + PROBE : "");
    copy(length);
    out.append(repeated ? ")" : "");
  }

  private void interval() {
    int end = source.indexOf('}', at);
    if (at > 0 && (end < 0 || !source.substring(at + 1, end).matches("\\d+(,\\d*)?"))) {
      throw new SqlException(ErrorCode.REGEXP_BAD_INTERVAL);
    }
    if (at == 0 || source.startsWith("{", end + 1)) {
      throw new SqlException(ErrorCode.REGEXP_SYNTAX);
    }
    copy(end + 1 - at);
  }

  private @Nullable Matcher lookingAt(Pattern token) {
    Matcher matcher = token.matcher(source).region(at, source.length());
    return matcher.lookingAt() ? matcher : null;
  }

  private void group() {
    if (source.startsWith("(?#", at)) {
      at = source.indexOf(')', at) + 1;
      if (at == 0) {
        throw new SqlException(ErrorCode.REGEXP_MISMATCHED_PARENTHESIS);
      }
    } else if (source.startsWith("(?(", at) || source.startsWith("(?{", at)) {
      throw new SqlException(ErrorCode.REGEXP_UNIMPLEMENTED);
    } else {
      copy(requireNonNull(lookingAt(GROUP_OPENING)).end() - at);
      probe();
    }
  }

  private void escape(boolean inClass) {
    if (at + 1 == source.length()) {
      throw new SqlException(ErrorCode.REGEXP_BAD_ESCAPE);
    }
    char kind = source.charAt(at + 1);
    Matcher braced = lookingAt(BRACED);
    if (braced != null && kind == 'k') {
      emptyAtom(braced.end() - at);
    } else if (braced != null) {
      out.append(
          Character.toLowerCase(kind) == 'p'
              ? braced.group().replaceFirst("\\{(\\w+)}", "{Is$1}")
              : braced.group());
      at = braced.end();
    } else if (kind == 'Q') {
      int end = source.indexOf("\\E", at);
      copy((end < 0 ? source.length() : end + 2) - at);
    } else if (!inClass && "123456789AbBGzZ".indexOf(kind) >= 0) {
      highestReference = Math.max(highestReference, Character.digit(kind, 10));
      emptyAtom(2);
    } else if (Character.isLetterOrDigit(kind) && "0adDefhHnrRsStuvVwWxX".indexOf(kind) < 0) {
      at++; // ICU reads an unknown escape as the character itself
    } else {
      copy(2);
    }
  }

  private void characterClass() {
    // For each open class, the brackets that close it: one more if it has a difference.
    Deque<String> closings = new ArrayDeque<>();
    do {
      Matcher posix = source.charAt(at) == '[' ? lookingAt(POSIX_CLASS) : null;
      if (posix != null) {
        out.append(posix.group(1).isEmpty() ? "\\p{" : "\\P{")
            .append(
                switch (posix.group(2)) {
                  case "ascii" -> "ASCII";
                  case "space" -> "IsWhite_Space";
                  default -> "Is" + posix.group(2);
                })
            .append('}');
        at = posix.end();
      } else if (source.charAt(at) == '[') {
        closings.push("]");
        copy(source.startsWith("[^", at) ? 2 : 1);
        copy(source.startsWith("]", at) ? 1 : 0);
      } else if (source.charAt(at) == '\\') {
        escape(true);
      } else if (source.charAt(at) == ']') {
        out.append(closings.pop());
        at++;
      } else if ((source.startsWith("--", at) && !source.startsWith("--]", at))
          || source.startsWith("]-[", at - 1)) {
        at += source.startsWith("--", at) ? 2 : 1;
        out.append(requireNonNull(closings.pop()).length() > 1 ? "" : "&&[^");
        closings.push("]]");
      } else {
        copy(1);
      }
    } while (!closings.isEmpty() && at < source.length());
  }
}
