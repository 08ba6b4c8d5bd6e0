package dev.quarry.planner.choose;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.Dependencies;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Groups one side of a join before the join, where that leaves far fewer rows: by all of that
 * side's columns that are read above, other than by the aggregates. The groups' results are then
 * added up.
 */
final class AggregatePushdown {
  /** Grouping twice pays once a group has this many rows. */
  private static final double MIN_REDUCTION = 4;

  /**
   * More groups than this miss the cache, and then cost more than a join that only looks rows up,
   * unless its other side is larger still.
   */
  private static final double MAX_GROUPS = 1 << 15;

  /** One key mostly indexes its groups directly, and so affords more. */
  private static final double MAX_GROUPS_OF_ONE_KEY = 1 << 17;

  private final Estimator estimator;
  private final ColumnIds ids;
  private final double largeRows;

  AggregatePushdown(Estimator estimator, ColumnIds ids, double largeRows) {
    this.estimator = estimator;
    this.ids = ids;
    this.largeRows = largeRows;
  }

  LogicalAggregate apply(LogicalAggregate aggregate) {
    LogicalProject project = aggregate.input() instanceof LogicalProject above ? above : null;
    if (!((project == null ? aggregate.input() : project.input()) instanceof LogicalJoin join)
        || !join.type().outputsRight()
        || aggregate.keys().isEmpty()
        || estimator.rows(join) < largeRows
        || !Plans.isDeterministic(aggregate)) {
      return aggregate;
    }
    Map<ColumnRef, Expression> definitions = project == null ? Map.of() : project.definitions();
    LogicalAggregate pushed = push(aggregate, definitions, join, true);
    pushed = pushed != null ? pushed : push(aggregate, definitions, join, false);
    return pushed != null ? pushed : aggregate;
  }

  private @Nullable LogicalAggregate push(
      LogicalAggregate aggregate,
      Map<ColumnRef, Expression> definitions,
      LogicalJoin join,
      boolean toLeft) {
    LogicalPlan side = toLeft ? join.left() : join.right();
    Set<ColumnRef> available = Plans.outputSet(side);
    List<Expression> readAbove = new ArrayList<>(aggregate.keys());
    Map<AggregateCall, ColumnRef> early = new LinkedHashMap<>();
    List<AggregateCall> late = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      if (call.function() == AggregateFunction.ANY_VALUE) {
        readAbove.addAll(call.arguments());
        late.add(call);
        continue;
      }
      AggregateCall onSide =
          call.withArguments(
              call.arguments().stream()
                  .map(each -> Expressions.substitute(each, definitions))
                  .toList());
      if (!available.containsAll(Expressions.columnsOf(onSide.arguments()))
          || !mayRunEarly(onSide, join, toLeft)) {
        return null;
      }
      AggregateCall total = split(onSide, early);
      if (total == null) {
        return null;
      }
      late.add(total);
    }
    Map<ColumnRef, Expression> stillDefined = new LinkedHashMap<>(definitions);
    stillDefined.keySet().retainAll(Expressions.columnsOf(readAbove));
    List<Expression> values =
        readAbove.stream().map(each -> Expressions.substitute(each, definitions)).toList();
    if (!values.stream().allMatch(value -> !value.readsAnyOf(available) || keepsEquality(value))
        || !join.conditions().stream().allMatch(Dependencies::respectsEquality)) {
      return null;
    }
    Set<ColumnRef> read = Expressions.columnsOf(Plans.concat(values, join.conditions()));
    List<ColumnRef> keys = side.output().stream().filter(read::contains).toList();
    LogicalAggregate groups =
        new LogicalAggregate(side, keys, List.copyOf(early.keySet()), List.copyOf(early.values()));
    double rows = Math.min(estimator.rows(side), estimator.rows(join));
    double maxGroups =
        repeatsRows(join, toLeft)
            ? rows
            : Math.max(
                keys.size() == 1 ? MAX_GROUPS_OF_ONE_KEY : MAX_GROUPS,
                estimator.rows(toLeft ? join.right() : join.left()) / MIN_REDUCTION);
    if (keys.isEmpty()
        || estimator.rows(groups) > maxGroups
        || rows < largeRows
        || estimator.rows(groups) * MIN_REDUCTION > rows) {
      return null;
    }
    LogicalPlan joined =
        join.withInputs(toLeft ? List.of(groups, join.right()) : List.of(join.left(), groups));
    return new LogicalAggregate(
        Plans.extend(joined, stillDefined), aggregate.keys(), late, aggregate.results());
  }

  /** It will see rows that the join drops, and miss those that the join fills with NULLs. */
  private static boolean mayRunEarly(AggregateCall call, LogicalJoin join, boolean toLeft) {
    if (join.type() == JoinType.LEFT_OUTER) {
      return toLeft
          || (!call.arguments().isEmpty()
              && call.arguments().stream().allMatch(ColumnRef.class::isInstance));
    }
    return repeatsRows(join, toLeft) || call.arguments().stream().noneMatch(Expression::mayFail);
  }

  /** Whether the join only repeats each row of the side, as that of a rollup does. */
  private static boolean repeatsRows(LogicalJoin join, boolean toLeft) {
    return join.conditions().isEmpty()
        && (toLeft ? join.right() : join.left()) instanceof LogicalValues values
        && !values.tuples().isEmpty();
  }

  /** Adds the calls that run before the join, and returns the one that adds them up, if any can. */
  private @Nullable AggregateCall split(AggregateCall call, Map<AggregateCall, ColumnRef> early) {
    Function<AggregateFunction, Expression> part =
        function ->
            early
                .computeIfAbsent(
                    new AggregateCall(function, call.arguments(), false), ids::resultOf)
                .asNullable();
    if (call.distinct()) {
      return null;
    }
    return switch (call.function()) {
      case SUM, MIN, MAX ->
          new AggregateCall(call.function(), List.of(part.apply(call.function())), false);
      case COUNT ->
          new AggregateCall(
              AggregateFunction.SUM_OF_COUNTS, List.of(part.apply(call.function())), false);
      case AVG ->
          new AggregateCall(
              AggregateFunction.AVG_OF_SUMS,
              List.of(part.apply(AggregateFunction.SUM), part.apply(AggregateFunction.COUNT)),
              false);
      default -> null;
    };
  }

  /** Whether values that compare equal, such as 'a' and 'A', give results that compare equal. */
  private static boolean keepsEquality(Expression value) {
    boolean isCase = Expressions.isForm(value, SpecialForm.Form.CASE);
    if (!isCase && !Expressions.isForm(value, SpecialForm.Form.COALESCE)) {
      return value instanceof ColumnRef || Dependencies.respectsEquality(value);
    }
    List<Expression> parts = value.arguments();
    return IntStream.range(0, parts.size())
        .allMatch(
            i -> {
              boolean isResult = !isCase || i % 2 == 1 || i == parts.size() - 1;
              return Dependencies.respectsEquality(parts.get(i))
                  || (isResult
                      && parts.get(i).type().collation() == value.type().collation()
                      && keepsEquality(parts.get(i)));
            });
  }
}
