package dev.quarry.planner.cost;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import dev.quarry.catalog.statistics.ColumnStatistics;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.eval.Filter;
import dev.quarry.expression.eval.Scope;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.types.Lists;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.ColumnChunk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates the share of some rows that pass conditions. Columns are taken to be independent. */
final class Selectivity {
  private static final double UNKNOWN = 0.25;
  private static final double UNKNOWN_COMPARISON = 1.0 / 3;
  private static final double UNKNOWN_NULL_SHARE = 0.1;

  /** A range with two ends that are not known yet is taken to be short, as most such are. */
  private static final double UNKNOWN_RANGE_ROWS = 100;

  /** What each further byte of a string's start is taken to leave of the rows. */
  private static final double SHARE_PER_BYTE = 0.2;

  private static final byte[] LATE_CHARACTER = "\uFFFD".getBytes(UTF_8);

  private final Estimate input;
  private final Set<ColumnRef> row;

  Selectivity(Estimate input) {
    this.input = input;
    this.row = input.columns().keySet();
  }

  double of(List<Expression> conditions) {
    double share = 1;
    List<Restriction> restrictions = new ArrayList<>();
    for (Expression condition : conditions) {
      Restriction restriction = Restriction.of(condition, row);
      if (restriction == null) {
        share *= ofOther(condition);
      } else {
        restrictions.add(restriction);
      }
    }
    return share * ofRestrictions(restrictions);
  }

  double ofRestrictions(List<Restriction> restrictions) {
    if (restrictions.size() <= 1) {
      return restrictions.isEmpty()
          ? 1
          : ofColumn(input.valuesOf(restrictions.get(0).column()), restrictions);
    }
    double product = 1;
    for (double share : perColumn(restrictions).values()) {
      product *= share;
    }
    return product;
  }

  /** The share that the restrictions on each column let through, taken together. */
  Map<ColumnRef, Double> perColumn(List<Restriction> restrictions) {
    Map<ColumnRef, List<Restriction>> grouped = new HashMap<>();
    for (Restriction restriction : restrictions) {
      grouped.computeIfAbsent(restriction.column(), unused -> new ArrayList<>()).add(restriction);
    }
    Map<ColumnRef, Double> shares = new HashMap<>();
    grouped.forEach((column, group) -> shares.put(column, ofColumn(input.valuesOf(column), group)));
    return shares;
  }

  private double ofColumn(ColumnEstimate column, List<Restriction> restrictions) {
    ColumnStatistics statistics = column.statistics();
    double present = statistics == null ? 1 : 1 - statistics.nullShare();
    double equal = 1;
    double from = 0;
    double to = present;
    boolean unknownLow = false;
    boolean unknownHigh = false;
    boolean bounded = false;
    for (Restriction restriction : restrictions) {
      if (restriction.kind() == Restriction.Kind.EQUAL) {
        equal = Math.min(equal, ofEquality(column, restriction));
        continue;
      }
      if (restriction.kind() == Restriction.Kind.STARTS_WITH) {
        equal = Math.min(equal, Math.max(ofStart(statistics, restriction), 1 / input.rows()));
        continue;
      }
      if (restriction.kind() == Restriction.Kind.NOT_NULL) {
        equal = Math.min(equal, statistics == null ? 1 - UNKNOWN_NULL_SHARE : present);
        continue;
      }
      bounded = true;
      boolean lower = restriction.kind().isLowerBound();
      Object value = knownValue(restriction, restriction.values().get(0));
      if (statistics == null || value == null) {
        unknownLow |= lower;
        unknownHigh |= !lower;
        continue;
      }
      boolean pastValue = lower != restriction.kind().isInclusive();
      double point =
          statistics.shareBelow(value) + (pastValue ? statistics.shareEqualTo(value) : 0);
      from = lower ? Math.max(from, point) : from;
      to = lower ? to : Math.min(to, point);
    }
    double range = bounded ? Math.max(to - from, 1 / input.rows()) : 1;
    if (unknownLow && unknownHigh) {
      boolean blind =
          Lists.anyMatch(
              restrictions, each -> !Lists.allMatch(each.values(), Constant.class::isInstance));
      range *= blind ? Math.min(UNKNOWN, UNKNOWN_RANGE_ROWS / input.rows()) : UNKNOWN * UNKNOWN;
    } else if (unknownLow || unknownHigh) {
      range *= UNKNOWN_COMPARISON;
    }
    return Math.min(equal, range);
  }

  /**
   * A histogram sees no share below that of a bucket, nor any of a TEXT: there the length must
   * tell.
   */
  private static double ofStart(@Nullable ColumnStatistics statistics, Restriction restriction) {
    byte[] start = (byte[]) requireNonNull(knownValue(restriction, restriction.values().get(0)));
    double byLength = Math.pow(SHARE_PER_BYTE, start.length);
    if (statistics == null) {
      return byLength;
    }
    double seen =
        statistics.shareBelow(Bytes.concat(start, LATE_CHARACTER)) - statistics.shareBelow(start);
    return seen > 0 ? seen : Math.min(byLength, 1.0 / Math.max(1, statistics.bounds().size()));
  }

  private static double ofEquality(ColumnEstimate column, Restriction restriction) {
    ColumnStatistics statistics = column.statistics();
    double share = 0;
    for (Expression choice : restriction.values()) {
      Object value = knownValue(restriction, choice);
      share +=
          statistics == null || value == null
              ? 1 / column.domain()
              : statistics.shareEqualTo(value);
    }
    if (restriction.orNull() && restriction.column().nullable()) {
      share += statistics == null ? UNKNOWN_NULL_SHARE : Math.max(statistics.nullShare(), 0.001);
    }
    return Math.min(share, 1);
  }

  /** A constant in the form that the column's histogram has, or null. */
  private static @Nullable Object knownValue(Restriction restriction, Expression value) {
    if (!(value instanceof Constant constant)) {
      return null;
    }
    boolean columnIsDate = restriction.column().type().kind() == TypeKind.DATE;
    return columnIsDate == (value.type().kind() == TypeKind.DATE) ? constant.value() : null;
  }

  private double ofOther(Expression condition) {
    List<Expression> arguments = condition.arguments();
    if (Expressions.isForm(condition, SpecialForm.Form.AND)) {
      return of(arguments);
    }
    if (Expressions.isForm(condition, SpecialForm.Form.OR)) {
      double failing = 1;
      for (Expression branch : arguments) {
        failing *= 1 - of(List.of(branch));
      }
      return 1 - failing;
    }
    if (Expressions.isCall(condition, "not")) {
      return Math.max(0.01, 1 - of(arguments));
    }
    if (!condition.readsAnyOf(row)) {
      return 1;
    }
    OptionalDouble sampled = onSample(condition);
    if (sampled.isPresent()) {
      return sampled.getAsDouble();
    }
    if (Expressions.isCall(condition, "=") || Expressions.isCall(condition, "<>")) {
      double equal = 1 / Math.max(valueCount(arguments.get(0)), valueCount(arguments.get(1)));
      return Expressions.isCall(condition, "=") ? equal : Math.max(1 - equal, UNKNOWN);
    }
    return condition instanceof FunctionCall && !Expressions.isCall(condition, "like")
        ? UNKNOWN_COMPARISON
        : UNKNOWN;
  }

  private double valueCount(Expression operand) {
    return operand.readsAnyOf(row) ? input.valuesOf(operand).domain() : 1;
  }

  /** Tries a condition on one column, such as a LIKE, on the values in that column's histogram. */
  private OptionalDouble onSample(Expression condition) {
    List<ColumnRef> columns = List.copyOf(condition.columns());
    ColumnStatistics statistics =
        columns.size() == 1 ? input.valuesOf(columns.get(0)).statistics() : null;
    if (statistics == null
        || statistics.bounds().size() == 0
        || !condition.isDeterministic()
        || condition.readsParameter()) {
      return OptionalDouble.empty();
    }
    int size = statistics.bounds().size();
    Scope scope = Scope.of(new EvaluationContext()).withInput(columns);
    try {
      int passed =
          new Filter(List.of(condition), scope).select(new ColumnChunk(size, statistics.bounds()));
      return OptionalDouble.of((1 - statistics.nullShare()) * Math.max(passed, 0.5) / size);
    } catch (SqlException failure) {
      return OptionalDouble.empty(); // the statement itself fails only if such a row reaches it
    }
  }
}
