package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.typing.Functions;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * WITH ROLLUP as a plain grouping. Each row is repeated once for each level, and at a level only
 * the keys before it keep their values.
 */
final class Rollup {
  private final ColumnRef level;
  private final List<Expression> keyValues;
  private final List<Expression> keysAtLevel = new ArrayList<>();
  private final Grouping grouping;

  /**
   * @param copied whether MySQL would pass the groups through a temporary table
   */
  Rollup(LogicalPlan rows, QueryBlock block, boolean copied) {
    keyValues = block.groupKeys;
    level = block.ids().temporary("level", SqlType.BIGINT, false);
    List<List<Expression>> levels =
        IntStream.rangeClosed(0, keyValues.size())
            .mapToObj(each -> List.<Expression>of(Constant.of(each)))
            .toList();
    for (Expression key : keyValues) {
      // A key that is written twice lasts as long as its first place does.
      Expression value = Functions.settle(key);
      if (value.type().kind() == TypeKind.CHAR) {
        SqlType type = value.type();
        value =
            new SpecialForm(
                SpecialForm.Form.COALESCE,
                List.of(value),
                SqlType.string(TypeKind.VARCHAR, type.length(), type.collation()));
      } else if (copied) {
        value = TemporaryTypes.ofInteger(value);
      }
      keysAtLevel.add(
          new SpecialForm(
              SpecialForm.Form.CASE,
              List.of(isRolledUp(keyValues.indexOf(key)), new Constant(null, value.type()), value),
              value.type()));
    }
    LogicalPlan repeated =
        new LogicalJoin(
            rows, new LogicalValues(levels, List.of(level)), JoinType.INNER, List.of(), null);
    grouping = new Grouping(repeated, Plans.concat(keysAtLevel, List.of(level)), block.ids());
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

  Grouping grouping() {
    return grouping;
  }

  private Expression isRolledUp(int key) {
    return Functions.call("<=", level, Constant.of(key));
  }

  private Expression bitMask(List<Integer> keys) {
    Expression mask = isRolledUp(keys.get(0));
    for (int key : keys.subList(1, keys.size())) {
      mask = Functions.call("+", Functions.call("*", mask, Constant.of(2)), isRolledUp(key));
    }
    return mask;
  }

  /** MySQL's order when none is asked for: by the keys, with each total after its details. */
  List<SortKey> order() {
    List<SortKey> order = new ArrayList<>();
    for (int i = 0; i < keyValues.size(); i++) {
      order.add(new SortKey(isRolledUp(i), false));
      order.add(new SortKey(grouping.restate(keysAtLevel.get(i)), false));
    }
    return order;
  }
}
