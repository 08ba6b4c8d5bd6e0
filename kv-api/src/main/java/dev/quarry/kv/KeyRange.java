package dev.quarry.kv;

import java.util.ArrayList;
import java.util.List;

/** The keys from {@code low} up to but not including {@code high}. */
public record KeyRange(byte[] low, byte[] high) {
  public static KeyRange ofSpace(int space) {
    return new KeyRange(Keys.prefix(space), Keys.prefix(space + 1));
  }

  /** The neighbouring ranges that ascending keys inside this range cut it into. */
  public List<KeyRange> splitAt(List<byte[]> keys) {
    List<KeyRange> parts = new ArrayList<>();
    byte[] start = low;
    for (byte[] key : keys) {
      parts.add(new KeyRange(start, key));
      start = key;
    }
    parts.add(new KeyRange(start, high));
    return parts;
  }
}
