package dev.quarry.catalog.statistics;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Utf8;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Counts the NULLs and the distinct values of a column, in constant memory. */
final class ColumnSummary {
  /** 8 KB of registers, for an error under one percent. */
  private static final int SKETCH_PRECISION = 13;

  /** An estimate this close to the number of values is taken to mean that all differ. */
  private static final double ALL_DISTINCT = 0.97;

  private static final int MAX_BOUNDS = 256;
  private static final int MAX_BOUND_CHARACTERS = 256;
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private final SqlType type;
  private final UltraLogLog distinct = UltraLogLog.create(SKETCH_PRECISION);
  private long nulls;

  ColumnSummary(SqlType type) {
    this.type = type;
  }

  void add(Vector values) {
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        nulls++;
      } else {
        distinct.add(hash(values, row));
      }
    }
  }

  private long hash(Vector values, int row) {
    if (values instanceof BytesVector text) {
      return type.collation().collator().hash(text.data(), text.start(row), text.end(row));
    }
    if (values instanceof DoubleVector doubles) {
      return HASHER.hashLongToLong(Double.doubleToLongBits(doubles.get(row)));
    }
    return HASHER.hashLongToLong(
        values instanceof DecimalVector decimals && decimals.isWide(row)
            ? decimals.decimal(row).hashCode()
            : ((LongVector) values).get(row));
  }

  void merge(ColumnSummary other) {
    distinct.add(other.distinct);
    nulls += other.nulls;
  }

  ColumnStatistics finish(long rows, Vector sample) {
    double estimate = Math.rint(distinct.getDistinctCountEstimate());
    long values = rows - nulls;
    return new ColumnStatistics(
        type,
        estimate > values * ALL_DISTINCT ? values : estimate,
        (double) nulls / Math.max(1, rows),
        histogram(sample));
  }

  private Vector histogram(Vector sample) {
    record Keyed(byte[] key, int row) {}
    ByteBuilder key = new ByteBuilder();
    List<Keyed> sorted = new ArrayList<>();
    for (int row = 0; row < sample.size(); row++) {
      if (!sample.isNull(row)) {
        KeyCodec.append(type, false, sample, row, key.clear());
        sorted.add(new Keyed(key.toBytes(), row));
      }
    }
    sorted.sort(Comparator.comparing(Keyed::key, Arrays::compareUnsigned));
    Vector bounds = Vector.of(type);
    int count = Math.min(MAX_BOUNDS, sorted.size());
    for (int i = 0; i < count; i++) {
      int row = sorted.get(i * (sorted.size() - 1) / Math.max(1, count - 1)).row();
      if (sample instanceof BytesVector text) {
        int end = Utf8.skip(text.data(), text.start(row), text.end(row), MAX_BOUND_CHARACTERS);
        ((BytesVector) bounds).append(text.data(), text.start(row), end);
      } else {
        bounds.append(sample, row);
      }
    }
    return bounds;
  }
}
