package dev.quarry.types.vector;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Times;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/**
 * The values of a statement's parameters, each a vector of one row. Reused between executions.
 *
 * <p>The setters for a client's values give each a type that says as little about it as it can, so
 * that one plan serves many executions.
 */
public final class Parameters {
  private static final int STRING_LENGTH = 16_383;
  private static final int LARGE_BYTES = 16 << 10;
  private static final SqlType[] STRINGS =
      Arrays.stream(Collation.values())
          .map(collation -> SqlType.string(TypeKind.VARCHAR, STRING_LENGTH, collation))
          .toArray(SqlType[]::new);
  private static final SqlType DATETIME = SqlType.time(TypeKind.DATETIME, 0);
  private static final SqlType FINE_DATETIME =
      SqlType.time(TypeKind.DATETIME, Times.MAX_FRACTION_DIGITS);
  private static final SqlType TIME = SqlType.time(TypeKind.TIME, 0);
  private static final SqlType FINE_TIME = SqlType.time(TypeKind.TIME, Times.MAX_FRACTION_DIGITS);

  private final SqlType[] types;
  private final Vector[] values;

  /** Those from here on have never been set. */
  private int used;

  /** That many NULLs. */
  public Parameters(int count) {
    types = new SqlType[count];
    values = new Vector[count];
    forget();
  }

  /** NULLs of these types. */
  public Parameters(List<SqlType> fixedTypes) {
    this(fixedTypes.size());
    for (int i = 0; i < types.length; i++) {
      set(i, fixedTypes.get(i)).appendNull();
    }
  }

  /** Whether the strings are too long for an idle statement to keep them, or copies of them. */
  public boolean areLarge() {
    long bytes = 0;
    for (int i = 0; i < used; i++) {
      if (values[i] instanceof BytesVector string && string.size() > 0) {
        bytes += string.end(0) - string.start(0);
      }
    }
    return bytes > LARGE_BYTES;
  }

  /** Makes all values NULL if they {@linkplain #areLarge are large}, and frees their memory. */
  public void forgetIfLarge() {
    if (areLarge()) {
      forget();
    }
  }

  private void forget() {
    for (int i = 0; i < values.length; i++) {
      types[i] = SqlType.NULL;
      values[i] = new LongVector();
      values[i].appendNull();
    }
  }

  public int count() {
    return types.length;
  }

  public SqlType type(int index) {
    return types[index];
  }

  public Vector value(int index) {
    return values[index];
  }

  /** Gives a parameter its type, and returns the empty vector to append its value to. */
  public Vector set(int index, SqlType type) {
    SqlType old = types[index];
    if (old.representation() != type.representation()
        || old.workingScale() != type.workingScale()) {
      values[index] = Vector.of(type);
    }
    types[index] = type;
    used = Math.max(used, index + 1);
    values[index].clear();
    return values[index];
  }

  public void setNull(int index) {
    set(index, SqlType.NULL).appendNull();
  }

  public void setLong(int index, SqlType type, long value) {
    ((LongVector) set(index, type)).append(value);
  }

  public void setDouble(int index, double value) {
    ((DoubleVector) set(index, SqlType.DOUBLE)).append(value);
  }

  public void setDecimal(int index, BigDecimal value) {
    int scale = Math.max(0, Math.min(value.scale(), SqlType.MAX_DECIMAL_SCALE));
    ((DecimalVector) set(index, SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, scale)))
        .append(value);
  }

  public void setDateTime(int index, long value) {
    setLong(index, DateTimes.time(value) % Times.SECOND == 0 ? DATETIME : FINE_DATETIME, value);
  }

  public void setTime(int index, long value) {
    setLong(index, value % Times.SECOND == 0 ? TIME : FINE_TIME, value);
  }

  /** Text is in UTF-8, whatever its collation. */
  @SuppressWarnings("EnumOrdinal")
  public void setString(int index, Collation collation, Slice value) {
    ((BytesVector) set(index, STRINGS[collation.ordinal()])).append(value);
  }
}
