package dev.quarry.executor;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.operators.join.Inequality;
import dev.quarry.planner.logical.EquiKey;
import dev.quarry.planner.physical.HashJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the conditions by which a join without keys can search its built side. */
final class Inequalities {
  private static final Set<String> OPERATORS = Set.of("<", "<=", ">", ">=");

  private Inequalities() {}

  static List<Inequality> of(HashJoin join) {
    Set<ColumnRef> left = Set.copyOf(join.left().output());
    Set<ColumnRef> right = Set.copyOf(join.right().output());
    List<Inequality> found = new ArrayList<>();
    for (Expression condition : join.conditions()) {
      if (condition instanceof FunctionCall call
          && OPERATORS.contains(call.function().name())
          && call.isDeterministic()) {
        EquiKey sides = EquiKey.ofOperands(call.arguments(), left, right);
        String operator = call.function().name();
        if (sides != null) {
          found.add(
              new Inequality(
                  sides.left(),
                  sides.right(),
                  operator.startsWith("<") == call.arguments().get(0).readsAnyOf(left),
                  operator.length() == 1));
        }
      }
    }
    return found;
  }
}
