package dev.quarry.planner.access;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.planner.physical.IndexRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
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
    return !ranges.contains(IndexRange.ALL);
  }

  /** The narrowest match that the conditions give together, or with the branches of one OR. */
  static IndexMatch of(
      LogicalScan scan, Index index, List<Expression> conditions, Estimator estimator) {
    Set<ColumnRef> row = Plans.outputSet(scan);
    List<Restriction> common = Restriction.among(conditions, row);
    IndexMatch best = ofOneRange(scan, index, common, estimator);
    for (Expression condition : conditions) {
      if (!Expressions.isForm(condition, SpecialForm.Form.OR)) {
        continue;
      }
      List<IndexMatch> branches = new ArrayList<>();
      for (Expression branch : Expressions.disjuncts(condition)) {
        List<Restriction> own = Restriction.among(Expressions.conjuncts(branch), row);
        branches.add(ofOneRange(scan, index, Plans.concat(own, common), estimator));
      }
      IndexMatch union = union(branches);
      if (union.isBounded() && (!best.isBounded() || union.rows < best.rows)) {
        best = union;
      }
    }
    return best;
  }

  private static IndexMatch union(List<IndexMatch> matches) {
    return new IndexMatch(
        matches.stream().flatMap(match -> match.ranges.stream()).toList(),
        matches.stream().mapToDouble(IndexMatch::rows).sum(),
        matches.stream().mapToDouble(IndexMatch::seeks).sum(),
        matches.stream().mapToDouble(IndexMatch::pointReads).sum());
  }

  private static IndexMatch ofOneRange(
      LogicalScan scan, Index index, List<Restriction> restrictions, Estimator estimator) {
    List<Restriction> used = new ArrayList<>();
    List<IndexRange.Choices> prefix = new ArrayList<>();
    IndexRange.Bound low = null;
    IndexRange.Bound high = null;
    double seeks = 1;
    boolean unique = index.isUnique();
    for (IndexPart part : index.parts()) {
      ColumnRef column = scan.outputFor(part.column());
      List<Restriction> own =
          restrictions.stream().filter(each -> each.column().equals(column)).toList();
      Restriction equal =
          own.stream()
              .filter(each -> each.kind() == Restriction.Kind.EQUAL)
              .min(Comparator.comparingInt(IndexMatch::choiceCount))
              .orElse(null);
      if (equal == null || (seeks > 1 && seeks * choiceCount(equal) > MAX_SEEKS_FROM_PRODUCT)) {
        low = tightest(own, true, used, scan, estimator);
        high = tightest(own, false, used, scan, estimator);
        unique = false;
        break;
      }
      used.add(equal);
      prefix.add(new IndexRange.Choices(equal.values(), equal.orNull()));
      seeks *= choiceCount(equal);
      unique &= !equal.orNull();
    }
    double rows = estimator.rows(scan) * estimator.share(scan, used);
    List<IndexRange> ranges = List.of(new IndexRange(prefix, low, high));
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
        restrictions.stream()
            .filter(
                each ->
                    each.kind() != Restriction.Kind.EQUAL && each.kind().isLowerBound() == lower)
            .min(Comparator.comparingDouble(each -> estimator.share(scan, List.of(each))))
            .orElse(null);
    if (bound == null) {
      return null;
    }
    used.add(bound);
    return new IndexRange.Bound(bound.values().get(0), bound.kind().isInclusive());
  }
}
