package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An equality whose operands read different sides of a join, and have interchangeable types. */
public record EquiKey(Expression left, Expression right) {
  /** Splits a condition between the columns of two sides, or returns null. */
  public static @Nullable EquiKey of(
      Expression condition, Set<ColumnRef> leftColumns, Set<ColumnRef> rightColumns) {
    if (!Expressions.isCall(condition, "=") || !condition.isDeterministic()) {
      return null;
    }
    return ofOperands(condition.arguments(), leftColumns, rightColumns);
  }

  /** The same for the two operands of any comparison. */
  public static @Nullable EquiKey ofOperands(
      List<Expression> written, Set<ColumnRef> leftColumns, Set<ColumnRef> rightColumns) {
    List<Expression> operands = written;
    int left = operands.get(0).readsAnyOf(rightColumns) ? 1 : 0;
    if (!readsOnly(operands.get(left), leftColumns, rightColumns)
        || !readsOnly(operands.get(1 - left), rightColumns, leftColumns)) {
      return null;
    }
    if (!areInterchangeable(operands)) {
      operands = Functions.comparable(operands);
    }
    return areInterchangeable(operands)
        ? new EquiKey(operands.get(left), operands.get(1 - left))
        : null;
  }

  private static boolean readsOnly(Expression operand, Set<ColumnRef> side, Set<ColumnRef> other) {
    return operand.readsAnyOf(side) && !operand.readsAnyOf(other);
  }

  private static boolean areInterchangeable(List<Expression> operands) {
    return Expressions.areInterchangeable(operands.get(0).type(), operands.get(1).type());
  }
}
