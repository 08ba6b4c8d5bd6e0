package dev.quarry.operators;

import dev.quarry.expression.Ordering;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;

/** Numbers the distinct values of one column from zero, NULL included. */
public final class Interner {
  private static final int CACHED_VALUES = 4096;

  private final Ordering ordering;
  private final Vector values;

  /** Half of a value's hash above one more than its number, so that zero is a free slot. */
  private long[] slots = new long[16];

  private int[] hashes = {};

  @SuppressWarnings("UnusedVariable") // it keeps the compiler from dropping the reads
  private int prefetched;

  public Interner(SqlType type) {
    ordering = Ordering.of(type);
    values = Vector.of(type);
  }

  /** The distinct values, in the order of their numbers. */
  public Vector values() {
    return values;
  }

  public int intern(Vector source, int row) {
    return intern(source, row, hash(source, row));
  }

  /**
   * Interns the listed rows, and writes their numbers in the same order. Each step is taken for all
   * rows before the next, so that their cache misses overlap.
   */
  public void internAll(BytesVector source, int[] rows, int count, int[] numbers) {
    hashes = Capacities.atLeast(hashes, count);
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(source, rows[i]);
    }
    int mask = slots.length - 1;
    for (int i = 0; i < count; i++) {
      long entry = slots[hashes[i] & mask];
      numbers[i] = (int) (entry >>> 32) == hashes[i] ? (int) entry - 1 : -1;
    }
    BytesVector known = (BytesVector) values;
    if (known.size() > CACHED_VALUES) {
      prefetch(known, numbers, count);
    }
    for (int i = 0; i < count; i++) {
      if (numbers[i] < 0 || !hasSameBytes(known, numbers[i], source, rows[i])) {
        numbers[i] = intern(source, rows[i], hashes[i]);
      }
    }
  }

  /** Java has no instruction for it, so the bytes are read and their sum is kept. */
  private void prefetch(BytesVector known, int[] numbers, int count) {
    byte[] data = known.data();
    int sum = 0;
    for (int i = 0; i < count; i++) {
      int number = Math.max(0, numbers[i]);
      sum +=
          data[Math.min(known.start(number), data.length - 1)]
              + data[Math.max(0, known.end(number) - 1)];
    }
    prefetched = sum;
  }

  private static boolean hasSameBytes(BytesVector known, int number, BytesVector source, int row) {
    int start = known.start(number);
    int length = known.end(number) - start;
    int other = source.start(row);
    if (length != source.end(row) - other || known.isNull(number) || source.isNull(row)) {
      return false;
    }
    byte[] left = known.data();
    byte[] right = source.data();
    if (length < Long.BYTES
        && start + Long.BYTES <= left.length
        && other + Long.BYTES <= right.length) {
      return ((Ascii.word(left, start) ^ Ascii.word(right, other)) & ~(-1L << (length * Byte.SIZE)))
          == 0;
    }
    return Arrays.equals(left, start, start + length, right, other, other + length);
  }

  private int hash(Vector source, int row) {
    return source.isNull(row) ? 0 : (int) Ordering.mix(ordering.hashValue(source, row));
  }

  private int intern(Vector source, int row, int hash) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
      if ((int) (entry >>> 32) == hash && isSame((int) entry - 1, source, row)) {
        return (int) entry - 1;
      }
      slot = (slot + 1) & mask;
    }
    values.append(source, row);
    slots[slot] = (long) hash << 32 | values.size();
    if (2 * values.size() > slots.length) {
      grow();
    }
    return values.size() - 1;
  }

  private boolean isSame(int number, Vector source, int row) {
    if (values.isNull(number) || source.isNull(row)) {
      return values.isNull(number) == source.isNull(row);
    }
    return ordering.equalValues(values, number, source, row);
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }

  public void clear() {
    if (values.size() > 0) {
      Arrays.fill(slots, 0);
      values.clear();
    }
  }

  public long retainedBytes() {
    return values.retainedBytes() + (long) slots.length * Long.BYTES;
  }
}
