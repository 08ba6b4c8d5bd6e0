package dev.quarry.expression;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonOrder;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.Collator;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;

/**
 * Compares and hashes the values of one type, so that sorting, grouping, joining and IN agree on
 * which are equal.
 */
public abstract class Ordering {
  private static final long NULL_HASH = 0x5851F42D4C957F2DL;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  public static Ordering of(SqlType type) {
    return switch (type.representation()) {
      case LONG -> new Longs(Integers.usesSignBit(type));
      case DECIMAL -> new Decimals();
      case DOUBLE -> new Doubles();
      case BYTES ->
          type.kind() == TypeKind.JSON ? new Documents() : new Strings(type.collation().collator());
    };
  }

  /** Spreads each bit of a value over the whole word. */
  public static long mix(long value) {
    long product = (value ^ (value >>> 32)) * GOLDEN_RATIO;
    return product ^ (product >>> 32);
  }

  /** Compares two values that are not NULL. */
  public abstract int compareValues(Vector left, int leftRow, Vector right, int rightRow);

  /** Whether two values that are not NULL are equal. */
  public boolean equalValues(Vector left, int leftRow, Vector right, int rightRow) {
    return compareValues(left, leftRow, right, rightRow) == 0;
  }

  /** A word that is the same for equal values, which must not be NULL. It may be poorly mixed. */
  public abstract long hashValue(Vector vector, int row);

  /** NULL equals NULL, and comes before every value. */
  public final int compare(Vector left, int leftRow, Vector right, int rightRow) {
    boolean leftNull = left.isNull(leftRow);
    boolean rightNull = right.isNull(rightRow);
    if (leftNull || rightNull) {
      return Boolean.compare(rightNull, leftNull);
    }
    return compareValues(left, leftRow, right, rightRow);
  }

  /** Mixes each row's value into its hash. */
  public void addToHashes(Vector vector, long[] hashes) {
    for (int row = 0; row < vector.size(); row++) {
      hashes[row] = mix(hashes[row] + (vector.isNull(row) ? NULL_HASH : hashValue(vector, row)));
    }
  }

  private static void addLongsToHashes(LongVector vector, long[] hashes) {
    long[] values = vector.values();
    for (int row = 0; row < vector.size(); row++) {
      hashes[row] = mix(hashes[row] + values[row]);
    }
  }

  private static final class Longs extends Ordering {
    /** Flipping the top bit turns unsigned order into signed order. */
    private final long flip;

    Longs(boolean unsigned) {
      flip = unsigned ? Long.MIN_VALUE : 0;
    }

    @Override
    public int compareValues(Vector left, int leftRow, Vector right, int rightRow) {
      return Long.compare(
          ((LongVector) left).get(leftRow) ^ flip, ((LongVector) right).get(rightRow) ^ flip);
    }

    @Override
    public long hashValue(Vector vector, int row) {
      return ((LongVector) vector).get(row);
    }

    @Override
    public void addToHashes(Vector vector, long[] hashes) {
      if (vector.mayHaveNulls()) {
        super.addToHashes(vector, hashes);
      } else {
        addLongsToHashes((LongVector) vector, hashes);
      }
    }
  }

  private static final class Decimals extends Ordering {
    @Override
    public int compareValues(Vector left, int leftRow, Vector right, int rightRow) {
      DecimalVector a = (DecimalVector) left;
      DecimalVector b = (DecimalVector) right;
      return a.isWide(leftRow) || b.isWide(rightRow)
          ? a.decimal(leftRow).compareTo(b.decimal(rightRow))
          : Long.compare(a.get(leftRow), b.get(rightRow));
    }

    @Override
    public long hashValue(Vector vector, int row) {
      DecimalVector decimals = (DecimalVector) vector;
      return decimals.isWide(row) ? decimals.decimal(row).hashCode() : decimals.get(row);
    }
  }

  private static final class Doubles extends Ordering {
    @Override
    public int compareValues(Vector left, int leftRow, Vector right, int rightRow) {
      return Double.compare(valueOf(left, leftRow), valueOf(right, rightRow));
    }

    @Override
    public long hashValue(Vector vector, int row) {
      return Double.doubleToRawLongBits(valueOf(vector, row));
    }

    /** Adding zero makes a negative zero positive. */
    private static double valueOf(Vector vector, int row) {
      return ((DoubleVector) vector).get(row) + 0.0;
    }
  }

  private static final class Strings extends Ordering {
    private final Collator collator;

    Strings(Collator collator) {
      this.collator = collator;
    }

    @Override
    public int compareValues(Vector left, int leftRow, Vector right, int rightRow) {
      BytesVector a = (BytesVector) left;
      BytesVector b = (BytesVector) right;
      return collator.compare(
          a.data(), a.start(leftRow), a.end(leftRow), b.data(), b.start(rightRow), b.end(rightRow));
    }

    @Override
    public boolean equalValues(Vector left, int leftRow, Vector right, int rightRow) {
      BytesVector a = (BytesVector) left;
      BytesVector b = (BytesVector) right;
      return collator.equal(
          a.data(), a.start(leftRow), a.end(leftRow), b.data(), b.start(rightRow), b.end(rightRow));
    }

    @Override
    public long hashValue(Vector vector, int row) {
      BytesVector strings = (BytesVector) vector;
      return collator.hash(strings.data(), strings.start(row), strings.end(row));
    }
  }

  private static final class Documents extends Ordering {
    @Override
    public int compareValues(Vector left, int leftRow, Vector right, int rightRow) {
      return JsonOrder.compare(valueOf(left, leftRow), valueOf(right, rightRow));
    }

    @Override
    public long hashValue(Vector vector, int row) {
      return JsonOrder.hash(valueOf(vector, row));
    }

    private static Json valueOf(Vector vector, int row) {
      return Json.at(((BytesVector) vector).get(row, new Slice()));
    }
  }
}
