package dev.quarry.expression.function.text;

import dev.quarry.types.SqlType;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A compiled LIKE pattern. In general it is matched character by character under the collation. If
 * it is only literal pieces between percent signs, the pieces are searched for as bytes.
 */
final class LikePattern {
  private static final byte[] ANY_STRING = {'%'};
  private static final byte[] ANY_CHARACTER = {'_'};
  private static final Pattern MODERN_OR_GENERAL = Pattern.compile("_0900_|_520_|_general_|^gb");
  private static final int BEYOND_BMP_BYTES = 4;

  private final byte[] source;
  private final byte[] escape;
  private final boolean constant;
  private final boolean binary;
  private final Collation collation;

  /** Where {@code =} takes all emoji and the like for one, LIKE still tells them apart. */
  private final boolean exactBeyondBmp;

  /** One entry for each character. The two wildcards are known by identity. */
  private final byte[][] elements;

  /** What stands before, between and after the percent signs, if bytes are enough. */
  private final BytePiece @Nullable [] pieces;

  LikePattern(byte[] source, byte[] escape, SqlType type, boolean constant) {
    this.source = source;
    this.escape = escape;
    this.constant = constant;
    collation = type.collation();
    binary = Strings.isBinary(type);
    exactBeyondBmp = !MODERN_OR_GENERAL.matcher(collation.sqlName()).find();
    elements = parse();
    pieces = toPieces();
  }

  boolean isFor(Slice pattern) {
    return constant || holds(pattern, source);
  }

  boolean escapesWith(Slice character) {
    return holds(character, escape);
  }

  private static boolean holds(Slice slice, byte[] bytes) {
    return Arrays.equals(slice.data(), slice.start(), slice.end(), bytes, 0, bytes.length);
  }

  private byte[][] parse() {
    List<byte[]> parsed = new ArrayList<>();
    boolean escaped = false;
    int at = 0;
    while (at < source.length) {
      byte[] character = Arrays.copyOfRange(source, at, next(source, at, source.length));
      at += character.length;
      if (escaped) {
        parsed.add(character);
        escaped = false;
      } else if (at < source.length && Arrays.equals(character, escape)) {
        escaped = true;
      } else {
        parsed.add(
            character[0] == '%' ? ANY_STRING : character[0] == '_' ? ANY_CHARACTER : character);
      }
    }
    return parsed.toArray(byte[][]::new);
  }

  private BytePiece @Nullable [] toPieces() {
    boolean foldsCase = collation.isCaseInsensitive();
    if (!collation.collator().hasPlainAscii()
        || (foldsCase && !Ascii.isPrintable(source, 0, source.length))) {
      return null;
    }
    List<BytePiece> found = new ArrayList<>();
    ByteBuilder piece = new ByteBuilder();
    for (byte[] element : elements) {
      if (element == ANY_CHARACTER) {
        return null;
      } else if (element == ANY_STRING) {
        found.add(new BytePiece(piece.toBytes(), foldsCase));
        piece.clear();
      } else {
        piece.append(element);
      }
    }
    found.add(new BytePiece(piece.toBytes(), foldsCase));
    return found.toArray(BytePiece[]::new);
  }

  /** The first characters, as far as every match has a sort key that starts as theirs does. */
  byte[] start() {
    ByteBuilder start = new ByteBuilder();
    for (byte[] element : elements) {
      if (element == ANY_STRING
          || element == ANY_CHARACTER
          || !collation.collator().weighsCharactersAlone()
          || (!binary && Utf8.codePointAt(element, 0, element.length) == Utf8.MALFORMED)
          || matchesOne(element, element, 0, 0)) {
        break;
      }
      start.append(element);
    }
    return start.toBytes();
  }

  /** Null if the pattern has no piece that is worth searching for. */
  @Nullable LikeSearch search() {
    BytePiece longest =
        pieces == null
            ? null
            : Collections.max(Arrays.asList(pieces), Comparator.comparingInt(BytePiece::length));
    return longest == null || longest.length() < 2
        ? null
        : new LikeSearch(this, longest, collation.isCaseInsensitive());
  }

  boolean matches(Slice text) {
    byte[] data = text.data();
    if (pieces != null) {
      if (matchesPieces(pieces, data, text.start(), text.end())) {
        return true;
      }
      // Bytes miss a match only where an accented letter stands for a plain one.
      if (!collation.isCaseInsensitive() || Ascii.isAscii(data, text.start(), text.end())) {
        return false;
      }
    }
    return matchesCharacters(data, text.start(), text.end());
  }

  private static boolean matchesPieces(BytePiece[] pieces, byte[] text, int start, int end) {
    BytePiece first = pieces[0];
    if (pieces.length == 1) {
      return end - start == first.length() && first.standsAt(text, start);
    }
    BytePiece last = pieces[pieces.length - 1];
    int at = start + first.length();
    int limit = end - last.length();
    if (at > limit || !first.standsAt(text, start) || !last.standsAt(text, limit)) {
      return false;
    }
    for (int i = 1; i < pieces.length - 1 && at >= 0; i++) {
      at = pieces[i].endOfFirst(text, at, limit);
    }
    return at >= 0;
  }

  /** After a mismatch only the latest percent sign needs to take more, so time stays quadratic. */
  private boolean matchesCharacters(byte[] text, int start, int end) {
    int element = 0;
    int at = start;
    int retryElement = -1;
    int retryAt = start;
    while (at < end) {
      int next = next(text, at, end);
      if (element < elements.length && elements[element] == ANY_STRING) {
        retryElement = ++element;
        retryAt = at;
      } else if (element < elements.length && matchesOne(elements[element], text, at, next)) {
        element++;
        at = next;
      } else if (retryElement >= 0) {
        element = retryElement;
        retryAt = next(text, retryAt, end);
        at = retryAt;
      } else {
        return false;
      }
    }
    while (element < elements.length && elements[element] == ANY_STRING) {
      element++;
    }
    return element == elements.length;
  }

  private boolean matchesOne(byte[] element, byte[] text, int start, int end) {
    if (exactBeyondBmp && element.length == BEYOND_BMP_BYTES) {
      return Arrays.equals(element, 0, element.length, text, start, end);
    }
    return element == ANY_CHARACTER
        || collation.collator().equal(element, 0, element.length, text, start, end);
  }

  private int next(byte[] text, int position, int end) {
    return binary ? position + 1 : Utf8.next(text, position, end);
  }
}
