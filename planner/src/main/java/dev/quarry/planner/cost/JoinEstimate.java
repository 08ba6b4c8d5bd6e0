package dev.quarry.planner.cost;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.planner.logical.EquiKey;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.rewrite.OrFactoring;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Estimates a join, taking the side with fewer key values to have only values of the other. */
final class JoinEstimate {
  /** Estimates of how many rows find no match are poor, so at least this share is assumed. */
  private static final double MIN_UNMATCHED = 0.2;

  private final Estimate left;
  private final Estimate right;
  private final Map<ColumnRef, ColumnEstimate> columns;
  private final List<EquiKey> keys = new ArrayList<>();

  JoinEstimate(Estimate left, Estimate right) {
    this.left = left;
    this.right = right;
    columns = new HashMap<>(left.columns());
    columns.putAll(right.columns());
  }

  Estimate of(LogicalJoin join) {
    double residual = 1;
    for (Expression condition : join.conditions()) {
      Expression strict =
          Objects.requireNonNullElse(Expressions.withinTrueOrUnknown(condition), condition);
      EquiKey key = EquiKey.of(strict, left.columns().keySet(), right.columns().keySet());
      if (key == null) {
        residual *= residualShare(condition);
      } else {
        keys.add(key);
      }
    }
    List<ColumnEstimate> leftKeys = Lists.map(keys, key -> left.valuesOf(key.left()));
    List<ColumnEstimate> rightKeys = Lists.map(keys, key -> right.valuesOf(key.right()));
    double domain = keyDomain(leftKeys, rightKeys);
    double pairs = left.rows() * right.rows() / domain * residual;
    double keysPresent = Estimate.combinations(rightKeys, ColumnEstimate::distinct) / domain;
    double matched = Math.min(pairs, left.rows() * Math.min(1, keysPresent));
    if (join.type() == JoinType.INNER || join.type() == JoinType.SEMI) {
      shareKeyValues(leftKeys, rightKeys);
    }
    if (!join.type().outputsRight()) {
      columns.keySet().retainAll(left.columns().keySet());
    }
    if (join.mark() != null) {
      columns.put(join.mark(), ColumnEstimate.computed(2));
    }
    double rows =
        switch (join.type()) {
          case INNER -> pairs;
          case LEFT_OUTER -> pairs + left.rows() - matched;
          case SEMI -> matched;
          case ANTI -> Math.max(left.rows() - matched, left.rows() * MIN_UNMATCHED);
          case MARK -> left.rows();
        };
    return Estimate.of(rows, columns);
  }

  /** What an OR implies for one side has filtered that side already, and is not counted again. */
  private double residualShare(Expression condition) {
    Selectivity selectivity = new Selectivity(new Estimate(left.rows() * right.rows(), columns));
    double share = selectivity.of(List.of(condition));
    for (Estimate otherSide : List.of(left, right)) {
      Expression implied = OrFactoring.implied(condition, otherSide.columns().keySet());
      if (implied != null) {
        share /= Math.max(selectivity.of(List.of(implied)), Double.MIN_NORMAL);
      }
    }
    return Math.min(share, 1);
  }

  /** The number of key values, one of which a pair of rows must happen to share. */
  private static double keyDomain(List<ColumnEstimate> leftKeys, List<ColumnEstimate> rightKeys) {
    double leftDomain = Estimate.combinations(leftKeys, ColumnEstimate::domain);
    double rightDomain = Estimate.combinations(rightKeys, ColumnEstimate::domain);
    if (leftKeys.size() < 2 || !isOneTable(leftKeys) || !isOneTable(rightKeys)) {
      return Math.max(leftDomain, rightDomain);
    }
    // Several columns of one table against those of another are likely a composite foreign key,
    // which has no more combinations than the smaller table.
    double domain = Math.min(leftDomain, rightDomain);
    for (ColumnEstimate key : Plans.concat(leftKeys, rightKeys)) {
      domain = Math.max(domain, key.domain());
    }
    return domain;
  }

  private static boolean isOneTable(List<ColumnEstimate> keys) {
    return ColumnEstimate.sourceOf(keys) != null;
  }

  /** After the join, both columns of a key hold only the values that they had in common. */
  private void shareKeyValues(List<ColumnEstimate> leftKeys, List<ColumnEstimate> rightKeys) {
    for (int i = 0; i < keys.size(); i++) {
      double domain = Math.min(leftKeys.get(i).domain(), rightKeys.get(i).domain());
      double distinct = Math.min(leftKeys.get(i).distinct(), rightKeys.get(i).distinct());
      for (Expression operand : List.of(keys.get(i).left(), keys.get(i).right())) {
        if (operand instanceof ColumnRef column) {
          columns.computeIfPresent(
              column, (unused, old) -> old.withDomain(domain).withDistinctAtMost(distinct));
        }
      }
    }
  }
}
