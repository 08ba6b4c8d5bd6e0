package dev.quarry.types.text;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The 16-bit weights of every character under one collation, from a file that {@code
 * src/main/scripts/collation_weights.py} made.
 *
 * <p>The file holds runs of neighbouring code points, all numbers big-endian: the count of runs;
 * each run's first code point; each run's place and one more for the end; the weights. A place is
 * {@code position in the weights << 1 | step}. All characters of a run have the weights at that
 * position, except that with a step of 1 the last weight counts up along the run.
 */
final class WeightTable {
  /** Stands for the weight of a character that has none, and for the end of a string. */
  static final int NONE = -1;

  /** Alphabets lie below this code point, and are found without a search. */
  private static final int INDEXED = 0x2000;

  /** A byte that is not UTF-8 weighs this, and then its own value. */
  private static final int MALFORMED = 0xFFFF;

  /** What a character weighs that the collation's character set lacks. */
  private static final int ABSENT = 0xFFFE;

  private final @Nullable Tailoring tailoring;
  private final int[] starts;
  private final int[] places;
  private final char[] weights;
  private final char[] runs = new char[INDEXED];

  WeightTable(String name) {
    this(name, null);
  }

  WeightTable(String name, @Nullable Tailoring tailoring) {
    this.tailoring = tailoring;
    ByteBuffer file = ByteBuffer.wrap(DataFiles.bytes(name + ".weights"));
    int count = file.getInt();
    starts = new int[count];
    places = new int[count + 1];
    file.asIntBuffer().get(starts).get(places);
    file.position(file.position() + (starts.length + places.length) * Integer.BYTES);
    weights = new char[file.remaining() / Character.BYTES];
    file.asCharBuffer().get(weights);
    for (int run = 0; run < count && starts[run] < INDEXED; run++) {
      int end = run + 1 < count ? Math.min(INDEXED, starts[run + 1]) : INDEXED;
      Arrays.fill(runs, starts[run], end, (char) run);
    }
  }

  boolean isTailored() {
    return tailoring != null;
  }

  /** Whether the character set, which must not be Unicode, has a character. */
  boolean has(int codePoint) {
    return weights[places[runOf(codePoint)] >> 1] != ABSENT;
  }

  /** Appends each weight of a string as two bytes. */
  void append(byte[] text, int start, int end, ByteBuilder out) {
    Reader reader = new Reader(text, start, end);
    for (int weight = reader.next(); weight != NONE; weight = reader.next()) {
      out.append(weight >> Byte.SIZE).append(weight);
    }
  }

  private int runOf(int codePoint) {
    if (codePoint < INDEXED) {
      return runs[codePoint];
    }
    int found = Arrays.binarySearch(starts, codePoint);
    return found >= 0 ? found : -found - 2;
  }

  /** Compares two strings, the shorter of which goes on with the weight {@code afterEnd}. */
  static int compare(Reader left, Reader right, int afterEnd) {
    while (true) {
      int a = left.next();
      int b = right.next();
      if (a == NONE && b == NONE) {
        return 0;
      }
      int difference = (a == NONE ? afterEnd : a) - (b == NONE ? afterEnd : b);
      if (difference != 0) {
        return difference;
      }
    }
  }

  /** Reads the weights of a string one by one. */
  final class Reader {
    private final byte[] text;
    private final int end;
    private int position;
    private char[] source = weights;
    private int next;
    private int last = -1;
    private int rise;
    private int malformedByte = NONE;

    Reader(byte[] text, int start, int end) {
      this.text = text;
      this.position = start;
      this.end = end;
    }

    /** The next weight, or {@link #NONE} at the end. */
    int next() {
      if (malformedByte != NONE) {
        int weight = malformedByte;
        malformedByte = NONE;
        return weight;
      }
      while (next > last) {
        if (position == end) {
          return NONE;
        }
        if (tailoring != null && takeRule(tailoring)) {
          continue;
        }
        int codePoint = Utf8.codePointAt(text, position, end);
        if (codePoint == Utf8.MALFORMED) {
          malformedByte = text[position++] & 0xFF;
          return MALFORMED;
        }
        position += Utf8.encodedLength(codePoint);
        int run = runOf(codePoint);
        next = places[run] >> 1;
        last = (places[run + 1] >> 1) - 1;
        rise = (places[run] & 1) * (codePoint - starts[run]);
      }
      return next == last ? source[next++] + rise : source[next++];
    }

    private boolean takeRule(Tailoring rules) {
      Tailoring.Rule rule = rules.at(text, position, end);
      if (rule == null) {
        source = weights;
        return false;
      }
      position += rule.text().length;
      source = rule.weights();
      next = 0;
      last = source.length - 1;
      rise = 0;
      return true;
    }
  }
}
