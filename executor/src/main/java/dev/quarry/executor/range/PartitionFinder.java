package dev.quarry.executor.range;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.KeyHash;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.PartitionBounds;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.planner.physical.PartitionChoice;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partitions for given values, by their positions in the table's list. Used by one thread
 * at a time.
 */
public final class PartitionFinder {

  private final Partitioning.Method method;
  private final Index deciding;
  private final int count;
  private final @Nullable Evaluator function;
  private final @Nullable KeyHash keyHash;

  /** The types of what is compared or hashed: the function's, or else the columns'. */
  private final List<SqlType> types;

  private final PartitionBounds bounds;
  private final ByteBuilder key = new ByteBuilder();

  public PartitionFinder(PartitionChoice choice) {
    Partitioning partitioning = choice.partitioning();
    method = partitioning.method();
    deciding = partitioning.asIndex();
    count = partitioning.partitions().size();
    // No session's settings may move a row, and no session hears of the warnings.
    function =
        choice.function() == null
            ? null
            : Evaluator.of(
                choice.function(), Scope.of(new EvaluationContext()).withInput(choice.row()));
    keyHash = method.isKey() ? new KeyHash(partitioning) : null;
    types =
        choice.function() == null ? Scope.typesOf(choice.row()) : List.of(choice.function().type());
    bounds = choice.bounds();
  }

  /** Takes one row of the partitioning's columns, and may give {@link PartitionBounds#NONE}. */
  public int find(Vector[] row) {
    if (keyHash != null) {
      return countOff(keyHash.of(row, 0));
    }
    Vector[] values = function == null ? row : new Vector[] {valueOf(row)};
    if (method.isHashed()) {
      return countOff(values[0].isNull(0) ? Long.MIN_VALUE : ((LongVector) values[0]).get(0));
    }
    return bounds.find(keyOf(values).toBytes());
  }

  /** The error for a row that has no partition. */
  public SqlException noPartitionFor(Vector[] row) {
    Vector value = function == null ? row[0] : valueOf(row);
    return new SqlException(
        ErrorCode.NO_PARTITION_FOR_VALUE,
        method.comparesColumns()
            ? "from column_list"
            : value.isNull(0)
                ? "NULL"
                : Integers.toDecimal(((LongVector) value).get(0), types.get(0).unsigned()));
  }

  /** The function's value, valid until the next call. */
  LongVector valueOf(Vector... row) {
    return (LongVector) requireNonNull(function).evaluate(new ColumnChunk(1, row));
  }

  /** The key of what is compared, valid until the next call. */
  ByteBuilder keyOf(Vector... values) {
    KeyCodec.startKey(deciding, key);
    for (int i = 0; i < values.length; i++) {
      KeyCodec.append(types.get(i), false, values[i], 0, key);
    }
    return key;
  }

  private int countOff(long number) {
    if (!method.isLinear()) {
      return (int) Math.abs(number % count);
    }
    int mask = IntMath.ceilingPowerOfTwo(count) - 1;
    int position = (int) number & mask;
    return position < count ? position : position & (mask >> 1);
  }
}
