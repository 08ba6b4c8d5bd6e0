package dev.quarry.expression.function.text;

import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.PART;
import static dev.quarry.expression.function.Argument.STRING;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collator;
import dev.quarry.types.text.Slice;

/** Functions that find or cut out a part of a string. */
public final class Substrings {
  private Substrings() {}

  @Scalar(
      name = {"substring", "substr", "mid"},
      args = {STRING, COUNT},
      returns = Returns.SUBSTRING)
  public static Slice substringToEnd(Call call, Slice text, long position) {
    SqlType type = call.resultType();
    long skipped = position < 0 ? Strings.length(type, text) + position : position - 1;
    int start = skipped < 0 ? text.end() : Strings.skip(type, text, text.start(), skipped);
    return text.set(text.data(), start, text.end());
  }

  @Scalar(
      name = {"substring", "substr", "mid"},
      args = {STRING, COUNT, COUNT},
      returns = Returns.PIECE)
  public static Slice substring(Call call, Slice text, long position, long length) {
    return left(call, substringToEnd(call, text, position), length);
  }

  @Scalar(
      name = "left",
      args = {STRING, COUNT},
      returns = Returns.PIECE)
  public static Slice left(Call call, Slice text, long length) {
    return text.set(
        text.data(), text.start(), Strings.skip(call.resultType(), text, text.start(), length));
  }

  @Scalar(
      name = "right",
      args = {STRING, COUNT},
      returns = Returns.PIECE)
  public static Slice right(Call call, Slice text, long length) {
    long skipped = Strings.length(call.resultType(), text) - Math.max(0, length);
    return text.set(
        text.data(), Strings.skip(call.resultType(), text, text.start(), skipped), text.end());
  }

  @Scalar(name = "ltrim", args = STRING, returns = Returns.SUBSTRING)
  public static Slice trimLeadingSpaces(Slice text) {
    int start = text.start();
    while (start < text.end() && text.data()[start] == ' ') {
      start++;
    }
    return text.set(text.data(), start, text.end());
  }

  @Scalar(name = "rtrim", args = STRING, returns = Returns.SUBSTRING)
  public static Slice trimTrailingSpaces(Slice text) {
    return text.set(
        text.data(), text.start(), Ascii.trimmedEnd(text.data(), text.start(), text.end()));
  }

  @Scalar(name = "trim", args = STRING, returns = Returns.SUBSTRING)
  public static Slice trimSpaces(Slice text) {
    return trimTrailingSpaces(trimLeadingSpaces(text));
  }

  @Scalar(
      name = "ltrim",
      args = {STRING, PART},
      returns = Returns.SUBSTRING)
  public static Slice trimLeading(Slice text, Slice unwanted) {
    while (unwanted.length() > 0 && Strings.standsAt(text, text.start(), unwanted)) {
      text.set(text.data(), text.start() + unwanted.length(), text.end());
    }
    return text;
  }

  @Scalar(
      name = "rtrim",
      args = {STRING, PART},
      returns = Returns.SUBSTRING)
  public static Slice trimTrailing(Slice text, Slice unwanted) {
    while (unwanted.length() > 0
        && Strings.standsAt(text, text.end() - unwanted.length(), unwanted)) {
      text.set(text.data(), text.start(), text.end() - unwanted.length());
    }
    return text;
  }

  @Scalar(
      name = "trim",
      args = {STRING, PART},
      returns = Returns.SUBSTRING)
  public static Slice trim(Slice text, Slice unwanted) {
    return trimTrailing(trimLeading(text, unwanted), unwanted);
  }

  @Scalar(
      name = "instr",
      args = {STRING, PART},
      returns = Returns.INT)
  public static long positionIn(Call call, Slice text, Slice part) {
    return locateFrom(call, part, text, 1);
  }

  @Scalar(
      name = {"locate", "position"},
      args = {PART, STRING},
      returns = Returns.INT)
  public static long locate(Call call, Slice part, Slice text) {
    return locateFrom(call, part, text, 1);
  }

  /** Like MySQL, compares under the collation, but only with stretches of equally many bytes. */
  @Scalar(
      name = "locate",
      args = {PART, STRING, COUNT},
      returns = Returns.INT)
  public static long locateFrom(Call call, Slice part, Slice text, long from) {
    SqlType type = call.argumentType(0);
    if (from < 1 || (from > 1 && from - 1 > Strings.length(type, text))) {
      return 0;
    }
    Collator collator = type.collation().collator();
    int at = Strings.skip(type, text, text.start(), from - 1);
    // Where each character is one byte in MySQL, it is the characters that are equally many.
    CharacterSet set = type.collation().characterSet();
    int characters = set.maxBytes() == 1 && !set.isHeldAsIs() ? Strings.length(type, part) : -1;
    for (long position = from;
        characters > 0 ? at < text.end() : at <= text.end() - part.length();
        position++) {
      int end = characters > 0 ? Strings.skip(type, text, at, characters) : at + part.length();
      if (collator.equal(text.data(), at, end, part.data(), part.start(), part.end())) {
        return position;
      }
      at = Strings.skip(type, text, at, 1);
    }
    return 0;
  }

  /** What stands before the delimiter's nth occurrence, or after it if counted from the end. */
  @Scalar(
      name = "substring_index",
      args = {STRING, PART, COUNT},
      returns = Returns.SUBSTRING)
  public static Slice substringIndex(Call call, Slice text, Slice delimiter, long count) {
    if (count == 0 || delimiter.length() == 0) {
      return text.set(text.data(), text.start(), text.start());
    }
    if (count < 0 && call.resultType().collation().characterSet().maxBytes() == 1) {
      return afterLast(text, delimiter, count);
    }
    long wanted = count;
    if (count < 0) {
      wanted++;
      for (int at = indexOf(text, text.start(), delimiter);
          at >= 0;
          at = indexOf(text, at + delimiter.length(), delimiter)) {
        wanted++;
      }
    }
    int at = wanted < 1 ? -1 : indexOf(text, text.start(), delimiter);
    for (long i = 1; i < wanted && at >= 0; i++) {
      at = indexOf(text, at + delimiter.length(), delimiter);
    }
    return at < 0
        ? text
        : count > 0
            ? text.set(text.data(), text.start(), at)
            : text.set(text.data(), at + delimiter.length(), text.end());
  }

  /**
   * Only in a set of single bytes does MySQL search backward, which shows where matches overlap.
   */
  private static Slice afterLast(Slice text, Slice delimiter, long negativeCount) {
    long left = negativeCount;
    int at = text.end() - delimiter.length();
    while (at >= text.start()) {
      boolean found = Strings.standsAt(text, at, delimiter);
      if (found && ++left == 0) {
        return text.set(text.data(), at + delimiter.length(), text.end());
      }
      at -= found ? delimiter.length() : 1;
    }
    return text;
  }

  private static int indexOf(Slice text, int from, Slice part) {
    byte first = part.data()[part.start()];
    for (int at = from; at < text.end(); at++) {
      if (text.data()[at] == first && Strings.standsAt(text, at, part)) {
        return at;
      }
    }
    return -1;
  }
}
