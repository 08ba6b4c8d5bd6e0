package dev.quarry.operators;

import dev.quarry.expression.Ordering;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;

/** Numbers the distinct values of one column from zero, NULL included. */
public final class Interner {
  private final Ordering ordering;
  private final Vector values;

  /** Half of a value's hash above one more than its number, so that zero is a free slot. */
  private long[] slots = new long[16];

  public Interner(SqlType type) {
    ordering = Ordering.of(type);
    values = Vector.of(type);
  }

  /** The distinct values, in the order of their numbers. */
  public Vector values() {
    return values;
  }

  public int intern(Vector source, int row) {
    int hash = source.isNull(row) ? 0 : (int) Ordering.mix(ordering.hashValue(source, row));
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
