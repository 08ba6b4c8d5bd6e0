package dev.quarry.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A reusable view of bytes that someone else owns. */
public final class Slice {
  private static final byte[] EMPTY = {};

  private byte[] data = EMPTY;
  private int start;
  private int end;

  public static Slice of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public static Slice of(byte[] bytes) {
    return new Slice().set(bytes, 0, bytes.length);
  }

  /** Points this view at other bytes. */
  public Slice set(byte[] newData, int newStart, int newEnd) {
    data = newData;
    start = newStart;
    end = newEnd;
    return this;
  }

  public byte[] data() {
    return data;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public int length() {
    return end - start;
  }

  public byte[] toBytes() {
    return Arrays.copyOfRange(data, start, end);
  }

  @Override
  public String toString() {
    return new String(data, start, end - start, UTF_8);
  }
}
