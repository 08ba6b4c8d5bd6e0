package dev.quarry.engine.ddl.table;

import com.google.common.collect.Iterables;
import com.google.protobuf.ByteString;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.typing.Functions;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.bind.Definitions;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/**
 * Computes the values of VALUES LESS THAN and VALUES IN, and checks that no row can have two
 * partitions.
 */
final class PartitionValues {
  /** Above the first byte of every key part. */
  private static final int ABOVE_ALL = 0xFF;

  private static final List<String> ONLY_NULL = List.of("NULL");

  private final Partitioning.Method method;
  private final List<SqlType> types;
  private final Table table;
  private final DdlContext context;
  private final PlanningContext planning;

  /** Takes the types of what the values are compared with. */
  PartitionValues(
      Partitioning.Method method, List<SqlType> types, Table table, DdlContext context) {
    this.method = method;
    this.types = types;
    this.table = table;
    this.context = context;
    planning = context.planning();
  }

  /** Gives each partition its keys, and literals for its values. */
  List<Partition> compute(List<Partition> partitions) {
    List<Partition> computed = Lists.map(partitions, this::compute);
    Set<ByteString> seen = new HashSet<>();
    ByteString last = ByteString.EMPTY;
    for (ByteString key : Iterables.concat(Lists.map(computed, Partition::keys))) {
      if (method.isList() && !seen.add(key)) {
        throw new SqlException(ErrorCode.LIST_VALUE_REPEATED);
      } else if (method.isRange() && compare(last, key) >= 0) {
        throw new SqlException(
            method == Partitioning.Method.RANGE && last.byteAt(0) == (byte) ABOVE_ALL
                ? ErrorCode.MAXVALUE_NOT_LAST
                : ErrorCode.RANGE_NOT_INCREASING);
      }
      last = key;
    }
    return computed;
  }

  static int compare(ByteString left, ByteString right) {
    return ByteString.unsignedLexicographicalComparator().compare(left, right);
  }

  private Partition compute(Partition partition) {
    List<List<String>> rows = new ArrayList<>();
    List<ByteString> keys = new ArrayList<>();
    for (List<String> written : partition.values()) {
      List<String> row = new ArrayList<>();
      ByteBuilder key = new ByteBuilder();
      ByteBuilder rest = key;
      for (String sql : written) {
        if (sql.equals(Partition.MAXVALUE)) {
          row.add(sql);
          rest.append(ABOVE_ALL);
          rest = new ByteBuilder(); // nothing after it can matter
        } else {
          row.add(append(evaluate(sql), types.get(row.size()), partition, rest));
        }
      }
      int place = method == Partitioning.Method.LIST && row.equals(ONLY_NULL) ? 0 : rows.size();
      rows.add(place, row);
      keys.add(place, ByteString.copyFrom(key.toBytes()));
    }
    return partition.withValues(rows, keys);
  }

  private Constant evaluate(String sql) {
    Set<String> columns = StoredExpression.parse(sql).columns();
    if (!columns.isEmpty()) {
      throw new SqlException(ErrorCode.BAD_FIELD, columns.iterator().next(), "partition function");
    }
    return Evaluator.constantValue(
        Definitions.expression(sql, table, planning), context.evaluation());
  }

  /** Appends the value's key part, and returns its literal. */
  private String append(Constant value, SqlType type, Partition partition, ByteBuilder key) {
    if (value.value() == null) {
      if (method.isRange()) {
        throw new SqlException(ErrorCode.NULL_IN_LESS_THAN);
      }
      KeyCodec.appendNull(false, key);
      return value.toString();
    }
    boolean isInteger = value.type().kind().isInteger();
    if (!method.comparesColumns()) {
      if (!isInteger) {
        throw new SqlException(ErrorCode.PARTITION_VALUE_NOT_INTEGER, partition.name());
      } else if (type.unsigned() && !value.type().unsigned() && (Long) value.value() < 0) {
        throw new SqlException(ErrorCode.PARTITION_VALUE_OUT_OF_DOMAIN);
      }
      KeyCodec.append(value.type(), false, value.toVector(), 0, key);
      return value.toString();
    }
    if (type.kind().isInteger() ? !isInteger : value.type().kind().isNumeric()) {
      throw new SqlException(ErrorCode.PARTITION_VALUE_TYPE);
    }
    EvaluationContext lenient = new EvaluationContext();
    lenient.setSqlMode(Set.of());
    Constant stored =
        Evaluator.constantValue(Functions.assign(value, partition.name(), type), lenient);
    if (Lists.anyMatch(lenient.warnings(), warning -> warning.level() != Warning.Level.NOTE)) {
      throw new SqlException(ErrorCode.PARTITION_VALUE_TYPE);
    }
    KeyCodec.append(type, false, stored.toVector(), 0, key);
    if (Types.isBinaryString(type) && value.value() instanceof byte[] bytes && bytes.length > 0) {
      return "_binary 0x" + HexFormat.of().withUpperCase().formatHex(bytes);
    }
    Constant shown = type.kind().isString() ? stored : value;
    return isInteger
        ? value.toString()
        : ValueText.quoted(ValueText.toString(shown.toVector(), 0, shown.type()));
  }
}
