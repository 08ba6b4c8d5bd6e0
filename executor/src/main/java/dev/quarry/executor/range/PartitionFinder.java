package dev.quarry.executor.range;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import com.google.protobuf.ByteString;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.KeyHash;
import dev.quarry.catalog.schema.Index;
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
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partitions for given values, by their positions in the table's list. Used by one thread
 * at a time.
 */
public final class PartitionFinder {
  public static final int NONE = -1;

  private final Partitioning partitioning;
  private final Partitioning.Method method;
  private final Index deciding;
  private final int count;
  private final @Nullable Evaluator function;
  private final @Nullable KeyHash keyHash;

  /** The types of what is compared or hashed: the function's, or else the columns'. */
  private final List<SqlType> types;

  /** The partitions by the keys of their bounds or listed values, as {@link #deciding} has them. */
  private final NavigableMap<byte[], Integer> byKey = new TreeMap<>(Arrays::compareUnsigned);

  private final ByteBuilder key = new ByteBuilder();

  public PartitionFinder(PartitionChoice choice) {
    partitioning = choice.partitioning();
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
    for (int i = 0; i < count; i++) {
      for (ByteString values : partitioning.partitions().get(i).keys()) {
        byKey.put(KeyCodec.startKey(deciding, key).append(values.toByteArray()).toBytes(), i);
      }
    }
  }

  /** Takes one row of the partitioning's columns. */
  public int find(Vector[] row) {
    if (keyHash != null) {
      return countOff(keyHash.of(row, 0));
    }
    Vector[] values = function == null ? row : new Vector[] {valueOf(row)};
    if (method.isHashed()) {
      return countOff(values[0].isNull(0) ? Long.MIN_VALUE : ((LongVector) values[0]).get(0));
    }
    return at(keyOf(values).toBytes());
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

  int at(byte[] values) {
    if (method.isList()) {
      return byKey.getOrDefault(values, NONE);
    }
    Map.Entry<byte[], Integer> bound = byKey.higherEntry(values);
    return bound == null ? NONE : bound.getValue();
  }

  /** Adds the partitions that may hold any key of a range. */
  void addOverlapping(byte[] low, byte[] high, BitSet found) {
    if (Arrays.compareUnsigned(low, high) >= 0) {
      return;
    }
    if (method.isList()) {
      byKey.subMap(low, high).values().forEach(found::set);
    } else if (at(low) != NONE) {
      Map.Entry<byte[], Integer> last = byKey.ceilingEntry(high);
      found.set(at(low), last == null ? count : last.getValue() + 1);
    }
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
