package dev.quarry.types.text;

import java.util.Arrays;

/**
 * Orders strings by their bytes, as if each went on with spaces for ever (PAD SPACE).
 *
 * <p>In a sort key a space has three codes: the middle one ends the key and stands for the endless
 * spaces; a space inside the string takes the lower or the higher one, as the first other character
 * after it is below or above a space.
 */
final class PaddedBinaryCollator implements Collator {
  private static final int END = ' ' + 1;
  private static final int EXTRA_CODES = 2;
  private static final int ESCAPE = 0xFF;

  @Override
  public int compare(
      byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
    int common = Arrays.mismatch(left, leftStart, leftEnd, right, rightStart, rightEnd);
    if (common < 0) {
      return 0;
    }
    for (int i = leftStart + common, j = rightStart + common;
        i < leftEnd || j < rightEnd;
        i++, j++) {
      int difference =
          (i < leftEnd ? left[i] & 0xFF : ' ') - (j < rightEnd ? right[j] & 0xFF : ' ');
      if (difference != 0) {
        return difference;
      }
    }
    return 0;
  }

  @Override
  public boolean equal(
      byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
    return compare(left, leftStart, leftEnd, right, rightStart, rightEnd) == 0;
  }

  @Override
  public long hash(byte[] text, int start, int end) {
    return WordHash.of(text, start, Ascii.trimmedEnd(text, start, end));
  }

  @Override
  public void appendSortKey(byte[] text, int start, int end, ByteBuilder key) {
    int spaces = 0;
    for (int i = start; i < end; i++) {
      int unit = text[i] & 0xFF;
      if (unit == ' ') {
        spaces++;
        continue;
      }
      for (; spaces > 0; spaces--) {
        key.append(unit < ' ' ? END - 1 : END + 1);
      }
      if (unit + EXTRA_CODES >= ESCAPE) {
        key.append(ESCAPE).append(unit);
      } else {
        key.append(unit < ' ' ? unit : unit + EXTRA_CODES);
      }
    }
    key.append(END);
  }
}
