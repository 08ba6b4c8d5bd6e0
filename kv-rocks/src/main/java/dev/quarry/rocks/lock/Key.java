package dev.quarry.rocks.lock;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Keys;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A key that can be compared and kept. */
public record Key(byte[] bytes) implements Comparable<Key> {
  public static Key copyOf(byte[] data, int length) {
    return new Key(Arrays.copyOf(data, length));
  }

  public static Key copyOf(Bytes key) {
    return new Key(key.toArray());
  }

  int space() {
    return Keys.space(bytes);
  }

  Key successor() {
    return new Key(Keys.successor(bytes, bytes.length));
  }

  @Override
  public int compareTo(Key other) {
    return Keys.compare(bytes, bytes.length, other.bytes, other.bytes.length);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(bytes);
  }
}
