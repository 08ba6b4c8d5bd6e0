package dev.quarry.executor.range;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * A value that is compared with an index part. If it is not of the column's type, it is converted
 * to the lowest and the highest of the column's values that may equal it.
 */
final class KeyValue {
  private static final BigDecimal LOWEST_INTEGER = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal HIGHEST_INTEGER =
      new BigDecimal(BigInteger.ONE.shiftLeft(Long.SIZE).subtract(BigInteger.ONE));

  private final IndexPart part;
  private final SqlType columnType;
  private final boolean descending;
  private final SqlType type;
  private final Evaluator evaluator;
  private final boolean sameForm;
  private final boolean isStart;
  private Vector value;
  private BigDecimal lowest = BigDecimal.ZERO;
  private BigDecimal highest = BigDecimal.ZERO;

  /**
   * A value that is not computed yet.
   *
   * @param isStart whether it stands for all strings that start with it
   */
  KeyValue(IndexPart part, Expression expression, boolean isStart, Scope scope) {
    this.isStart = isStart;
    this.part = part;
    columnType = part.column().type();
    descending = part.descending();
    type = expression.type();
    evaluator = Evaluator.of(expression, scope);
    value = Vector.of(type);
    sameForm =
        switch (columnType.representation()) {
          case BYTES, DOUBLE -> true;
          case DECIMAL ->
              type.kind() == TypeKind.DECIMAL && type.workingScale() == columnType.scale();
          case LONG ->
              type.representation() == Representation.LONG
                  && (type.kind() == TypeKind.DATE) == (columnType.kind() == TypeKind.DATE);
        };
  }

  /** Computes the value, and returns false if it is NULL. */
  boolean evaluate() {
    value = evaluator.evaluate(Evaluator.ONE_ROW);
    if (value.isNull(0)) {
      return false;
    }
    if (!sameForm) {
      convert();
    }
    return true;
  }

  private void convert() {
    if (value instanceof DoubleVector doubles) {
      // The column is compared as a double, to which several of its values may round.
      lowest = new BigDecimal(Math.max(-Double.MAX_VALUE, Math.nextDown(doubles.get(0))));
      highest = new BigDecimal(Math.min(Double.MAX_VALUE, Math.nextUp(doubles.get(0))));
    } else {
      lowest = exactValue((LongVector) value);
      highest = lowest;
    }
    int scale = columnType.kind() == TypeKind.DECIMAL ? columnType.scale() : 0;
    lowest = lowest.setScale(scale, RoundingMode.CEILING);
    highest = highest.setScale(scale, RoundingMode.FLOOR);
  }

  private BigDecimal exactValue(LongVector longs) {
    if (longs instanceof DecimalVector decimals) {
      return decimals.decimal(0);
    }
    long packed = longs.get(0);
    if (type.kind().isTemporal()) {
      return BigDecimal.valueOf(
          type.kind() == TypeKind.DATE ? DateTimes.pack(packed, 0) : DateTimes.date(packed));
    }
    return type.unsigned()
        ? new BigDecimal(Long.toUnsignedString(packed))
        : BigDecimal.valueOf(packed);
  }

  /**
   * Whether the bounds are converted or cut to a prefix, so that a comparison of any strictness may
   * include them.
   */
  boolean isConverted() {
    return !sameForm || part.isPrefix();
  }

  boolean matchesNone() {
    return !sameForm && lowest.compareTo(highest) > 0;
  }

  boolean matchesOne() {
    return sameForm || lowest.compareTo(highest) == 0;
  }

  /**
   * The lowest of the column's values that may equal it. An integer may lie outside the column's
   * range.
   */
  Vector lowest() {
    return sameForm ? value : asColumnValue(lowest).toVector();
  }

  Vector highest() {
    return sameForm ? value : asColumnValue(highest).toVector();
  }

  void appendLowest(ByteBuilder key) {
    append(lowest, key);
  }

  void appendHighest(ByteBuilder key) {
    append(highest, key);
  }

  private void append(BigDecimal converted, ByteBuilder key) {
    if (isStart) {
      KeyCodec.appendStart(part, value, 0, key);
      return;
    }
    if (part.isPrefix()) {
      KeyCodec.append(part, value, 0, key);
      return;
    }
    if (sameForm) {
      KeyCodec.append(columnType.kind().isInteger() ? type : columnType, descending, value, 0, key);
      return;
    }
    Constant bound = asColumnValue(converted);
    KeyCodec.append(bound.type(), descending, bound.toVector(), 0, key);
  }

  private Constant asColumnValue(BigDecimal converted) {
    if (columnType.kind() == TypeKind.DECIMAL) {
      return new Constant(converted, columnType);
    }
    BigDecimal clamped = converted.max(LOWEST_INTEGER).min(HIGHEST_INTEGER);
    return new Constant(
        clamped.longValue(), clamped.signum() < 0 ? SqlType.BIGINT : SqlType.UNSIGNED_BIGINT);
  }
}
