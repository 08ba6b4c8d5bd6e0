package dev.quarry.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Collator;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The strings that an ENUM or a SET is declared with. Immutable. */
public final class Members {
  public static final Members NONE = new Members(List.of());

  private final byte[][] names;

  /** The arrays are never to be changed. */
  public Members(List<byte[]> names) {
    this.names = names.toArray(byte[][]::new);
  }

  public int size() {
    return names.length;
  }

  /** The member at a position, counted from zero. */
  public byte[] get(int position) {
    return names[position];
  }

  public List<byte[]> names() {
    return List.of(names);
  }

  /** The position of the first member that equals a text, or -1. */
  public int find(byte[] text, int start, int end, Collation collation) {
    Collator collator = collation.collator();
    for (int i = 0; i < names.length; i++) {
      if (collator.equal(names[i], 0, names[i].length, text, start, end)) {
        return i;
      }
    }
    return -1;
  }

  /** The position of the first member that equals an earlier one, or -1. */
  public int firstDuplicate(Collation collation) {
    Set<ByteBuffer> keys = new HashSet<>();
    ByteBuilder key = new ByteBuilder();
    for (int i = 0; i < names.length; i++) {
      collation.collator().appendSortKey(names[i], 0, names[i].length, key.clear());
      if (!keys.add(ByteBuffer.wrap(key.toBytes()))) {
        return i;
      }
    }
    return -1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Members members && Arrays.deepEquals(names, members.names);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(names);
  }

  /** The list as a definition spells it. */
  @Override
  public String toString() {
    return Stream.of(names)
        .map(name -> ValueText.quoted(new String(name, UTF_8)))
        .collect(Collectors.joining(",", "(", ")"));
  }
}
