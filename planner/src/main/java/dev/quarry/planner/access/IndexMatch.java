package dev.quarry.planner.access;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.ColumnRef;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The ranges of an index that hold all rows which can pass some conditions.
 *
 * @param pointReads how many of the seeks give all parts of a unique index
 */
record IndexMatch(List<IndexRange> ranges, double rows, double seeks, double pointReads) {
  /** Lists of values for several parts multiply. Parts past this many seeks are left unused. */
  private static final double MAX_SEEKS_FROM_PRODUCT = 10_000;

  static IndexMatch whole(double rows) {
    return new IndexMatch(List.of(IndexRange.ALL), rows, 1, 0);
  }

  boolean isBounded() {
    return ranges.get(0) != IndexRange.ALL;
  }

  /** The narrowest match that the conditions give together, or with the branches of one OR. */
  static IndexMatch of(LogicalScan scan, Index index, Restrictions given, Estimator estimator) {
    IndexMatch best = ofOneRange(scan, index, given.common(), estimator);
    for (List<List<Restriction>> branches : given.alternatives()) {
      IndexMatch union = ofBranches(scan, index, branches, estimator);
      if (union != null && (!best.isBounded() || union.rows < best.rows)) {
        best = union;
      }
    }
    return best;
  }

  /** Null if a branch needs the whole index. */
  private static @Nullable IndexMatch ofBranches(
      LogicalScan scan, Index index, List<List<Restriction>> branches, Estimator estimator) {
    ColumnRef first = scan.outputFor(index.parts().get(0).column());
    if (!Lists.allMatch(
        branches, own -> Lists.anyMatch(own, each -> each.column().equals(first)))) {
      return null;
    }
    List<IndexRange> ranges = new ArrayList<>();
    double rows = 0;
    double seeks = 0;
    double pointReads = 0;
    for (List<Restriction> branch : branches) {
      IndexMatch match = ofOneRange(scan, index, branch, estimator);
      ranges.addAll(match.ranges);
      rows += match.rows;
      seeks += match.seeks;
      pointReads += match.pointReads;
    }
    return new IndexMatch(List.copyOf(ranges), rows, seeks, pointReads);
  }

  private static IndexMatch ofOneRange(
      LogicalScan scan, Index index, List<Restriction> restrictions, Estimator estimator) {
    List<Restriction> used = new ArrayList<>();
    List<IndexRange.Choices> prefix = new ArrayList<>();
    IndexRange.Bound low = null;
    IndexRange.Bound high = null;
    boolean skipsNull = false;
    double seeks = 1;
    boolean unique = index.isUnique();
    for (IndexPart part : index.parts()) {
      ColumnRef column = scan.outputFor(part.column());
      List<Restriction> own = Lists.filter(restrictions, each -> each.column().equals(column));
      Restriction equal =
          least(
              Lists.filter(own, each -> each.kind() == Restriction.Kind.EQUAL),
              IndexMatch::choiceCount);
      if (equal == null || (seeks > 1 && seeks * choiceCount(equal) > MAX_SEEKS_FROM_PRODUCT)) {
        low = tightest(own, true, used, scan, estimator);
        high = tightest(own, false, used, scan, estimator);
        if (low == null && high == null) {
          skipsNull =
              used.addAll(Lists.filter(own, each -> each.kind() == Restriction.Kind.NOT_NULL));
        }
        unique = false;
        break;
      }
      used.add(equal);
      prefix.add(new IndexRange.Choices(equal.values(), equal.orNull()));
      seeks *= choiceCount(equal);
      unique &= !equal.orNull();
    }
    if (used.isEmpty()) {
      return whole(estimator.rows(scan));
    }
    double rows = estimator.rows(scan) * estimator.share(scan, used);
    List<IndexRange> ranges = List.of(new IndexRange(prefix, low, high, skipsNull));
    return unique
        ? new IndexMatch(ranges, seeks, seeks, seeks)
        : new IndexMatch(ranges, Math.max(rows, 1), seeks, 0);
  }

  private static int choiceCount(Restriction equal) {
    return equal.values().size() + (equal.orNull() ? 1 : 0);
  }

  /** The lower or upper bound that lets fewest rows through, which is added to {@code used}. */
  private static IndexRange.@Nullable Bound tightest(
      List<Restriction> restrictions,
      boolean lower,
      List<Restriction> used,
      LogicalScan scan,
      Estimator estimator) {
    Restriction bound =
        least(
            Lists.filter(
                restrictions,
                each ->
                    each.kind() == Restriction.Kind.STARTS_WITH
                        || (lower ? each.kind().isLowerBound() : each.kind().isUpperBound())),
            each -> estimator.share(scan, List.of(each)));
    if (bound == null) {
      return null;
    }
    used.add(bound);
    return new IndexRange.Bound(
        bound.values().get(0),
        bound.kind().isInclusive(),
        bound.kind() == Restriction.Kind.STARTS_WITH);
  }

  private static @Nullable Restriction least(
      List<Restriction> all, ToDoubleFunction<Restriction> measure) {
    return all.isEmpty() ? null : Collections.min(all, Comparator.comparingDouble(measure));
  }
}
