package dev.quarry.types.text;

import java.util.Arrays;

/** Orders strings by their bytes, with no padding. */
final class BinaryCollator implements Collator {
  @Override
  public int compare(
      byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
    return Arrays.compareUnsigned(left, leftStart, leftEnd, right, rightStart, rightEnd);
  }

  @Override
  public boolean equal(
      byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
    return Arrays.equals(left, leftStart, leftEnd, right, rightStart, rightEnd);
  }

  @Override
  public long hash(byte[] text, int start, int end) {
    return WordHash.of(text, start, end);
  }

  @Override
  public void appendSortKey(byte[] text, int start, int end, ByteBuilder key) {
    appendKeyStart(text, start, end, key);
    key.append(0).append(0);
  }

  /** A zero byte is written as {@code 00 FF}, which leaves {@code 00 00} to end the key. */
  @Override
  public void appendKeyStart(byte[] text, int start, int end, ByteBuilder key) {
    for (int i = start; i < end; i++) {
      key.append(text[i]);
      if (text[i] == 0) {
        key.append(0xFF);
      }
    }
  }
}
