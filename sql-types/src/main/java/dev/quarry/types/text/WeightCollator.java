package dev.quarry.types.text;

import static dev.quarry.types.text.WeightTable.NONE;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A collation that orders strings by the weights of their characters.
 *
 * <p>The fast paths rely on an ASCII character having at most one weight, and are taken only where
 * {@link #hasPlainAscii} holds.
 *
 * <p>In a sort key, the weight of an ASCII character takes one byte, its <i>code</i>. Any other
 * weight takes three: the code of the gap between ASCII weights that it falls in, then itself. The
 * key ends with 0, or under PAD SPACE as {@link PaddedBinaryCollator} describes.
 */
final class WeightCollator implements Collator {
  private static final int ASCII = 128;

  /** From this length on, it pays to skip a common prefix in bulk. */
  private static final int LONG_STRING = 16;

  private final WeightTable table;
  private final boolean padded;
  private final int[] asciiWeights = new int[ASCII];

  /** The code of each ASCII character; 0 for those that the fast path leaves alone. */
  private final byte[] asciiCodes = new byte[ASCII];

  /** The distinct ASCII weights in order, with the code and the first character of each. */
  private final int[] rankedWeights;

  private final int[] rankedCodes;
  private final byte[] rankedCharacters;
  private final int spaceWeight;
  private final int endCode;
  private final boolean plain;

  WeightCollator(WeightTable table, boolean padded) {
    this.table = table;
    this.padded = padded;
    TreeMap<Integer, Integer> characters = new TreeMap<>();
    for (int character = 0; character < ASCII; character++) {
      asciiWeights[character] = table.new Reader(new byte[] {(byte) character}, 0, 1).next();
      characters.putIfAbsent(asciiWeights[character], character);
    }
    characters.remove(NONE);
    spaceWeight = asciiWeights[' '];
    rankedWeights = new int[characters.size()];
    rankedCodes = new int[characters.size() + 1];
    rankedCharacters = new byte[characters.size()];
    int rank = 0;
    int code = 2;
    for (Map.Entry<Integer, Integer> entry : characters.entrySet()) {
      rankedWeights[rank] = entry.getKey();
      rankedCharacters[rank] = entry.getValue().byteValue();
      rankedCodes[rank++] = code;
      boolean gapFollows = !characters.containsKey(entry.getKey() + 1);
      code += (entry.getKey() == spaceWeight ? 3 : 1) + (gapFollows ? 1 : 0);
    }
    rankedCodes[rank] = code;
    endCode = padded ? rankedCodes[rankOf(spaceWeight)] + 1 : 0;
    plain = !table.isTailored() && IntStream.rangeClosed(' ', '~').allMatch(this::standsAlone);
    for (int character = 0; plain && character < ASCII; character++) {
      int weight = asciiWeights[character];
      if (weight != NONE && !(padded && weight < spaceWeight)) {
        boolean isPad = padded && weight == spaceWeight;
        asciiCodes[character] = (byte) (isPad ? endCode + 1 : rankedCodes[rankOf(weight)]);
      }
    }
  }

  private boolean standsAlone(int character) {
    int first =
        asciiWeights['a'] == asciiWeights['A'] ? Character.toUpperCase(character) : character;
    int rank = rankOf(asciiWeights[character]);
    return rank >= 0 && rankedCharacters[rank] == first;
  }

  @Override
  public boolean weighsCharactersAlone() {
    return !table.isTailored();
  }

  @Override
  public boolean hasPlainAscii() {
    return plain;
  }

  @Override
  public void appendWeights(byte[] text, int start, int end, ByteBuilder out) {
    table.append(text, start, end, out);
  }

  private int rankOf(int weight) {
    return Arrays.binarySearch(rankedWeights, weight);
  }

  @Override
  public int compare(
      byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
    int common = plain ? Math.min(leftEnd - leftStart, rightEnd - rightStart) : 0;
    int done = 0;
    if (common >= LONG_STRING && left[leftStart] == right[rightStart]) {
      done = Arrays.mismatch(left, leftStart, leftEnd, right, rightStart, rightEnd);
      if (done < 0) {
        return 0;
      }
      while (done > 0 && left[leftStart + done - 1] < 0) {
        done--;
      }
    }
    for (; done < common; done++) {
      int a = left[leftStart + done];
      int b = right[rightStart + done];
      if ((a | b) < 0) {
        break;
      }
      if (a != b) {
        int weightA = asciiWeights[a];
        int weightB = asciiWeights[b];
        if ((weightA | weightB) < 0) {
          break;
        }
        if (weightA != weightB) {
          return weightA - weightB;
        }
      }
    }
    int i = leftStart + done;
    int j = rightStart + done;
    if (i == leftEnd && (j == rightEnd || outweighsEnd(right[j]))) {
      return j == rightEnd ? 0 : -1;
    }
    if (j == rightEnd && outweighsEnd(left[i])) {
      return 1;
    }
    return WeightTable.compare(
        table.new Reader(left, i, leftEnd),
        table.new Reader(right, j, rightEnd),
        padded ? spaceWeight : NONE);
  }

  private boolean outweighsEnd(byte unit) {
    return unit >= 0 && asciiWeights[unit] > (padded ? spaceWeight : NONE);
  }

  @Override
  public boolean equal(
      byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
    return compare(left, leftStart, leftEnd, right, rightStart, rightEnd) == 0;
  }

  /**
   * Unless case matters, hashes the upper-case spelling, which for printable ASCII is made on the
   * way.
   */
  @Override
  public long hash(byte[] text, int start, int untrimmedEnd) {
    int end = padded ? Ascii.trimmedEnd(text, start, untrimmedEnd) : untrimmedEnd;
    if (!plain || asciiWeights['a'] != asciiWeights['A']) {
      return plain && Ascii.isPrintable(text, start, end)
          ? WordHash.of(text, start, end)
          : hashWeights(table.new Reader(text, start, end));
    }
    long hash = (long) end - start;
    long unprintable = 0;
    int position = start;
    for (; position <= end - Long.BYTES; position += Long.BYTES) {
      long word = Ascii.word(text, position);
      unprintable |= Ascii.unprintable(word);
      hash = WordHash.add(hash, Ascii.toUpperCase(word));
    }
    long word = Ascii.lastWord(text, position, end);
    if ((unprintable | Ascii.unprintable(word)) != 0) {
      return hashWeights(table.new Reader(text, start, end));
    }
    return WordHash.finish(WordHash.add(hash, Ascii.toUpperCase(word)));
  }

  private long hashWeights(WeightTable.Reader weights) {
    ByteBuilder spelling = new ByteBuilder();
    int significant = 0;
    for (int weight = weights.next(); weight != NONE; weight = weights.next()) {
      int rank = rankOf(weight);
      if (rank >= 0) {
        spelling.append(rankedCharacters[rank]);
      } else {
        spelling.append(weight >> 8).append(weight);
      }
      if (!padded || weight != spaceWeight) {
        significant = spelling.length();
      }
    }
    return WordHash.of(spelling.data(), 0, significant);
  }

  @Override
  public void appendSortKey(byte[] text, int start, int untrimmedEnd, ByteBuilder key) {
    int end = padded ? Ascii.trimmedEnd(text, start, untrimmedEnd) : untrimmedEnd;
    byte[] out = key.reserve(end - start + 1);
    int at = key.length();
    for (int i = start; i < end; i++) {
      byte code = text[i] < 0 ? 0 : asciiCodes[text[i]];
      if (code == 0) {
        appendCodes(table.new Reader(text, start, end), key);
        return;
      }
      out[at++] = code;
    }
    out[at] = (byte) endCode;
    key.setLength(at + 1);
  }

  private void appendCodes(WeightTable.Reader weights, ByteBuilder key) {
    int spaces = 0;
    for (int weight = weights.next(); weight != NONE; weight = weights.next()) {
      if (padded && weight == spaceWeight) {
        spaces++;
        continue;
      }
      for (; spaces > 0; spaces--) {
        key.append(weight < spaceWeight ? endCode - 1 : endCode + 1);
      }
      int rank = rankOf(weight);
      if (rank >= 0) {
        key.append(rankedCodes[rank]);
      } else {
        key.append(rankedCodes[-rank - 1] - 1).append(weight >> 8).append(weight);
      }
    }
    key.append(endCode);
  }
}
