package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.typing.Functions;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * ROLLUP, CUBE, GROUPING SETS and WITH TOTALS as a plain grouping. Each row is repeated once for
 * each set, which is called a level, and at a level only that set's keys keep their values.
 */
final class Rollup {
  private final ColumnIds ids;
  private final List<Expression> keyValues;

  /**
   * For each level, the positions of its keys. Empty for MySQL's rollup, whose level n has the
   * first n.
   */
  private final List<List<Integer>> sets;

  private final ColumnRef repeatedLevel;

  /** The level of a group. */
  private final ColumnRef level;

  private final List<Expression> keysAtLevel = new ArrayList<>();
  private final Grouping grouping;

  /**
   * @param copied whether MySQL would pass the groups through a temporary table
   */
  Rollup(LogicalPlan rows, QueryBlock block, List<List<Integer>> sets, boolean copied) {
    this.sets = sets;
    ids = block.ids();
    keyValues = block.groupKeys;
    repeatedLevel = ids.temporary("level", SqlType.BIGINT, false);
    level =
        sets.contains(List.<Integer>of())
            ? ids.temporary("level", SqlType.BIGINT, false)
            : repeatedLevel;
    Map<ColumnRef, Expression> computed = new LinkedHashMap<>();
    Map<Expression, Expression> atLevel = new HashMap<>();
    for (Expression key : keyValues) {
      keysAtLevel.add(atLevel.computeIfAbsent(key, unused -> atLevel(key, copied, computed)));
    }
    LogicalPlan repeated =
        new LogicalJoin(
            Plans.extend(rows, computed), levels(repeatedLevel), JoinType.INNER, List.of(), null);
    grouping = new Grouping(repeated, Plans.concat(keysAtLevel, List.of(repeatedLevel)), ids);
    grouping.determineNothing();
    for (int i = 0; i < keyValues.size(); i++) {
      if (!(keyValues.get(i) instanceof Constant)) {
        Expression key = grouping.restate(keysAtLevel.get(i));
        grouping.define(Functions.settle(keyValues.get(i)), key);
        grouping.define(keyValues.get(i), Functions.cast(key, keyValues.get(i).type()));
      }
    }
    block.groupingCalls.forEach((keys, column) -> grouping.define(column, bitMask(keys)));
  }

  private Expression atLevel(Expression key, boolean copied, Map<ColumnRef, Expression> computed) {
    Expression value = Functions.settle(key);
    if (!value.arguments().isEmpty()) {
      // Computed before the rows are repeated.
      ColumnRef column = ids.temporary(value);
      computed.put(column, value);
      value = column;
    }
    SqlType type = value.type();
    if (type.kind() == TypeKind.CHAR) {
      value =
          new SpecialForm(
              SpecialForm.Form.COALESCE,
              List.of(value),
              SqlType.string(TypeKind.VARCHAR, type.length(), type.collation()));
    } else if (copied) {
      value = TemporaryTypes.ofInteger(value);
    }
    // A key that is written twice lasts as long as its first place does.
    return new SpecialForm(
        SpecialForm.Form.CASE,
        List.of(
            isRolledUp(keyValues.indexOf(key), repeatedLevel),
            new Constant(null, value.type()),
            value),
        value.type());
  }

  private LogicalPlan levels(ColumnRef column) {
    return new LogicalValues(
        IntStream.range(0, sets.isEmpty() ? keyValues.size() + 1 : sets.size())
            .mapToObj(each -> List.<Expression>of(Constant.of(each)))
            .toList(),
        List.of(column));
  }

  Grouping grouping() {
    return grouping;
  }

  /** The groups. In standard SQL a set without keys has its row even if there is no input. */
  LogicalPlan build(Map<AggregateCall, ColumnRef> aggregates) {
    if (level.equals(repeatedLevel)) {
      return grouping.build(aggregates);
    }
    Map<AggregateCall, ColumnRef> found = new LinkedHashMap<>();
    Map<ColumnRef, Expression> results = new LinkedHashMap<>();
    aggregates.forEach(
        (call, result) -> {
          ColumnRef column = ids.resultOf(call);
          found.put(call, column);
          results.put(
              result,
              call.nullable()
                  ? column
                  : new SpecialForm(
                      SpecialForm.Form.COALESCE,
                      List.of(column.asNullable(), call.emptyValue()),
                      call.type()));
        });
    Expression hasGroup =
        Functions.call("not", Functions.call("isnull", repeatedLevel.asNullable()));
    LogicalPlan all =
        new LogicalJoin(
            levels(level),
            grouping.build(found),
            JoinType.LEFT_OUTER,
            List.of(Functions.call("=", level, repeatedLevel)),
            null);
    return Plans.extend(
        Plans.filter(
            all, List.of(SpecialForm.or(List.of(hasGroup, isAnyOf(level, List::isEmpty))))),
        results);
  }

  /** Whether a group is the last set's, which under WITH TOTALS is that of all rows. */
  Expression isLastLevel() {
    return Functions.call("=", level, Constant.of(sets.size() - 1));
  }

  private Expression isRolledUp(int key, ColumnRef column) {
    return sets.isEmpty()
        ? Functions.call("<=", column, Constant.of(key))
        : isAnyOf(
            column, set -> set.stream().map(keyValues::get).noneMatch(keyValues.get(key)::equals));
  }

  private Expression isAnyOf(ColumnRef column, Predicate<List<Integer>> chosen) {
    List<Expression> numbers =
        IntStream.range(0, sets.size())
            .filter(each -> chosen.test(sets.get(each)))
            .<Expression>mapToObj(Constant::of)
            .toList();
    return numbers.isEmpty() ? Constant.FALSE : Functions.in(column, numbers);
  }

  private Expression bitMask(List<Integer> keys) {
    Expression mask = isRolledUp(keys.get(0), level);
    for (int key : keys.subList(1, keys.size())) {
      mask = Functions.call("+", Functions.call("*", mask, Constant.of(2)), isRolledUp(key, level));
    }
    return mask;
  }

  /** MySQL's order when none is asked for: by the keys, with each total after its details. */
  List<SortKey> order() {
    List<SortKey> order = new ArrayList<>();
    for (int i = 0; i < keyValues.size(); i++) {
      order.add(new SortKey(isRolledUp(i, level), false));
      order.add(new SortKey(grouping.restate(keysAtLevel.get(i)), false));
    }
    return order;
  }
}
