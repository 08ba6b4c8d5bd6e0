package dev.quarry.executor.range;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.PartitionBounds;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.coprocessor.scan.KeyRanges;
import dev.quarry.expression.Constant;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.KeyRange;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.physical.PartitionChoice;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells which partitions the ranges of a choice reach. Where it cannot be exact it gives more, and
 * never fewer.
 */
public final class PartitionPruner {
  /** Past this many combinations of IN lists, every partition is read. */
  private static final int MAX_COMBINATIONS = 10_000;

  private final PartitionChoice choice;
  private final Partitioning partitioning;
  private final Index deciding;
  private final PartitionFinder finder;
  private final RangeBuilder builder;
  private final KeyRanges keys = new KeyRanges();
  private final Vector[] row;
  private final BitSet allowed = new BitSet();
  private final BitSet found = new BitSet();

  public PartitionPruner(PartitionChoice choice, Scope scope) {
    this.choice = choice;
    partitioning = choice.partitioning();
    deciding = partitioning.asIndex();
    finder = new PartitionFinder(choice);
    builder = new RangeBuilder(deciding, choice.ranges(), scope);
    row = new Vector[deciding.parts().size()];
    choice.markPartitions(allowed);
  }

  /** Computes the ranges' values, and gives the partitions in their own order. */
  public List<Partition> prune() {
    found.clear();
    if (choice.function() == null && !partitioning.method().isHashed()) {
      keys.clear();
      builder.fill(keys);
      for (int i = 0; i < keys.count(); i++) {
        choice
            .bounds()
            .addOverlapping(keys.get(i).low().toBytes(), keys.get(i).high().toBytes(), found);
      }
    } else {
      for (RangeBuilder.Compiled range : builder.ranges) {
        addComputed(range);
      }
    }
    found.and(allowed);
    List<Partition> partitions = new ArrayList<>();
    for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(i + 1)) {
      partitions.add(partitioning.partitions().get(i));
    }
    return partitions;
  }

  private void addComputed(RangeBuilder.Compiled range) {
    double combinations = 1;
    for (int part = 1; part < range.choices().length; part++) {
      combinations *= range.choices()[part].length + 1;
    }
    try {
      if (range.choices().length == row.length && combinations <= MAX_COMBINATIONS) {
        addPoints(range, 0);
      } else if (partitioning.scheme().rises() && !partitioning.method().isHashed()) {
        addInterval(range.low(), range.high());
      } else {
        found.or(allowed);
      }
    } catch (SqlException failure) {
      // The function may overflow on a value that no row has. Any other failure comes again from
      // the filter.
      found.or(allowed);
    }
  }

  private void addPoints(RangeBuilder.Compiled range, int part) {
    if (part == row.length) {
      add(finder.find(row));
      return;
    }
    for (KeyValue value : range.choices()[part]) {
      if (!value.evaluate() || value.matchesNone()) {
        continue;
      }
      if (!value.matchesOne()) {
        found.or(allowed);
        return;
      }
      row[part] = value.lowest();
      addPoints(range, part + 1);
    }
    if (range.orNull()[part]) {
      row[part] = new Constant(null, partitioning.columns().get(part).type()).toVector();
      addPoints(range, part + 1);
    }
  }

  private void add(int position) {
    if (position != PartitionBounds.NONE) {
      found.set(position);
    }
  }

  /** For a function of a date that rises with it, but may be NULL for a date with a zero in it. */
  private void addInterval(RangeBuilder.@Nullable Limit low, RangeBuilder.@Nullable Limit high) {
    if ((low != null && !low.value().evaluate()) || (high != null && !high.value().evaluate())) {
      return;
    }
    KeyRange all = KeyCodec.range(deciding);
    boolean isYear = Expressions.isCall(requireNonNull(choice.function()), "year");
    if (!isYear && partitioning.columns().get(0).type().kind() != TypeKind.TIMESTAMP) {
      add(choice.bounds().find(finder.keyOf(Constant.NULL.toVector()).toBytes()));
    }
    LongVector least = low == null ? null : finder.valueOf(low.value().lowest());
    byte[] from = least == null || least.isNull(0) ? all.low() : finder.keyOf(least).toBytes();
    // The year of the day before will not do: 2024-00-00 is also below 2024-01-01.
    LongVector most = high == null ? null : finder.valueOf(highest(high, !isYear));
    if (most == null || most.isNull(0) || most.get(0) == 0) {
      choice.bounds().addOverlapping(from, all.high(), found);
    } else {
      ByteBuilder to = finder.keyOf(most);
      KeyCodec.advancePastPrefix(to);
      choice.bounds().addOverlapping(from, to.toBytes(), found);
    }
  }

  private Vector highest(RangeBuilder.Limit high, boolean stepsBack) {
    LongVector bound = (LongVector) high.value().highest();
    SqlType type = partitioning.columns().get(0).type();
    boolean isDate = type.kind() == TypeKind.DATE;
    long date = isDate ? bound.get(0) : DateTimes.date(bound.get(0));
    if (!stepsBack
        || high.inclusive()
        || high.value().isConverted()
        || !Dates.isComplete(date)
        || !Dates.fitsMonth(date)
        || Dates.year(date) <= 1) {
      return bound;
    }
    long before = DateTimes.plusMicroseconds(isDate ? DateTimes.pack(date, 0) : bound.get(0), -1);
    return new Constant(isDate ? DateTimes.date(before) : before, type).toVector();
  }
}
