package dev.quarry.kv;

import java.util.Arrays;

/** A reusable copy of a key or a value, which starts at the start of its array. */
public final class Bytes implements Comparable<Bytes> {
  private byte[] data = new byte[32];
  private int length;

  /** The backing array, valid until the next change. */
  public byte[] data() {
    return data;
  }

  public int length() {
    return length;
  }

  /** Sets the length, forgets the contents, and returns the array to write the new ones into. */
  public byte[] resize(int newLength) {
    if (newLength > data.length) {
      data = new byte[Math.max(newLength, newLength + (newLength >> 1))];
    }
    length = newLength;
    return data;
  }

  public void set(byte[] source, int start, int count) {
    System.arraycopy(source, start, resize(count), 0, count);
  }

  public void set(Bytes source) {
    set(source.data, 0, source.length);
  }

  /** Becomes the lowest key that is above the given one. */
  public void setToSuccessor(Bytes key) {
    byte[] source = key.data;
    int count = key.length;
    System.arraycopy(source, 0, resize(count + 1), 0, count);
    data[count] = 0;
  }

  public int compareTo(byte[] other, int otherLength) {
    return Keys.compare(data, length, other, otherLength);
  }

  @Override
  public int compareTo(Bytes other) {
    return compareTo(other.data, other.length);
  }

  public byte[] toArray() {
    return Arrays.copyOf(data, length);
  }
}
