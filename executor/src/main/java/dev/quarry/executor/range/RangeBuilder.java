package dev.quarry.executor.range;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.coprocessor.scan.KeyRanges;
import dev.quarry.coprocessor.scan.RangeSource;
import dev.quarry.expression.eval.Scope;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.types.text.ByteBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one range builder. Where it cannot be exact it covers more keys, and never fewer. */
public final class RangeBuilder implements RangeSource {
  /** Past this many combinations of IN lists, further key parts are left to the filter. */
  private static final long MAX_COMBINATIONS = 200_000;

  private final Index index;
  final Compiled[] ranges;
  private final ByteBuilder prefix = new ByteBuilder();

  record Compiled(
      KeyValue[][] choices,
      boolean[] orNull,
      @Nullable Limit low,
      @Nullable Limit high,
      boolean skipsNull) {}

  record Limit(KeyValue value, boolean inclusive) {}

  public RangeBuilder(Index index, List<IndexRange> ranges, Scope scope) {
    this.index = index;
    this.ranges = new Compiled[ranges.size()];
    Arrays.setAll(this.ranges, i -> compile(ranges.get(i), scope));
  }

  private Compiled compile(IndexRange range, Scope scope) {
    List<KeyValue[]> choices = new ArrayList<>();
    boolean[] orNull = new boolean[range.prefix().size()];
    long combinations = 1;
    for (IndexRange.Choices values : range.prefix()) {
      int part = choices.size();
      combinations *= Math.max(1, values.values().size());
      if (part > 0 && values.values().size() > 1 && combinations > MAX_COMBINATIONS) {
        return new Compiled(choices.toArray(KeyValue[][]::new), orNull, null, null, false);
      }
      orNull[part] = values.orNull();
      choices.add(
          values.values().stream()
              .map(value -> new KeyValue(index.parts().get(part), value, false, scope))
              .toArray(KeyValue[]::new));
    }
    return new Compiled(
        choices.toArray(KeyValue[][]::new),
        orNull,
        limit(range.low(), choices.size(), scope),
        limit(range.high(), choices.size(), scope),
        range.skipsNull());
  }

  private @Nullable Limit limit(IndexRange.@Nullable Bound bound, int part, Scope scope) {
    return bound == null
        ? null
        : new Limit(
            new KeyValue(index.parts().get(part), bound.value(), bound.isStart(), scope),
            bound.inclusive());
  }

  @Override
  public void fill(KeyRanges out) {
    for (Compiled range : ranges) {
      KeyCodec.startKey(index, prefix);
      expand(range, 0, index.isUnique(), out);
    }
    out.normalize();
  }

  /** As {@link #fill(KeyRanges)}, within some partitions. */
  public void fill(List<Partition> partitions, KeyRanges out) {
    for (int i = 0; i < partitions.size(); i++) {
      for (Compiled range : ranges) {
        KeyCodec.startKey(index, partitions.get(i).id(), prefix);
        expand(range, 0, index.isUnique(), out);
      }
    }
    out.normalize();
  }

  /** Adds the ranges that start with the prefix, which holds the parts before {@code part}. */
  private void expand(Compiled range, int part, boolean unique, KeyRanges out) {
    if (part == range.choices.length) {
      addLastPart(range, part, unique, out);
      return;
    }
    int length = prefix.length();
    for (KeyValue value : range.choices[part]) {
      if (!value.evaluate() || value.matchesNone()) {
        continue;
      }
      if (value.matchesOne()) {
        value.appendLowest(prefix);
        expand(range, part + 1, unique, out);
        prefix.setLength(length);
      } else {
        addInterval(part, new Limit(value, true), new Limit(value, true), out);
      }
    }
    if (range.orNull[part]) {
      KeyCodec.appendNull(index.parts().get(part).descending(), prefix);
      expand(range, part + 1, false, out);
      prefix.setLength(length);
    }
  }

  private void addLastPart(Compiled range, int part, boolean unique, KeyRanges out) {
    if (range.low == null && range.high == null && !range.skipsNull) {
      KeyRanges.Range keys = out.add();
      keys.low().append(prefix.slice());
      KeyCodec.advancePastPrefix(keys.high().append(prefix.slice()));
      if (unique && part == index.parts().size()) {
        keys.markPoint();
      }
    } else if ((range.low == null || range.low.value.evaluate())
        && (range.high == null || range.high.value.evaluate())) {
      addInterval(part, range.low, range.high, out);
    }
  }

  /** In a descending part the high value comes first, and NULL last. */
  private void addInterval(int part, @Nullable Limit low, @Nullable Limit high, KeyRanges out) {
    boolean descending = index.parts().get(part).descending();
    KeyRanges.Range keys = out.add();
    ByteBuilder atLow = (descending ? keys.high() : keys.low()).append(prefix.slice());
    ByteBuilder atHigh = (descending ? keys.low() : keys.high()).append(prefix.slice());
    boolean includesLow = low != null && (low.inclusive || low.value.isConverted());
    boolean includesHigh = high == null || high.inclusive || high.value.isConverted();
    if (low == null) {
      KeyCodec.appendNull(descending, atLow);
    } else {
      low.value.appendLowest(atLow);
    }
    if (high != null) {
      high.value.appendHighest(atHigh);
    }
    if (includesLow == descending) {
      KeyCodec.advancePastPrefix(atLow);
    }
    if (includesHigh != descending) {
      KeyCodec.advancePastPrefix(atHigh);
    }
  }
}
