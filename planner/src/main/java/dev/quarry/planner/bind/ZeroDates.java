package dev.quarry.planner.bind;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.typing.Functions;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.types.Lists;
import dev.quarry.types.TypeKind;
import java.util.List;

/** In a WHERE clause, MySQL takes the zero value of a NOT NULL date for NULL. */
final class ZeroDates {
  private ZeroDates() {}

  /** One of the conditions that AND joins: if it is an IS NULL, it is made true of that value. */
  static Expression takenForNull(Expression condition, List<Field> fields) {
    if (!Expressions.isForm(condition, SpecialForm.Form.IS_NULL)) {
      return condition;
    }
    Expression value = condition.arguments().get(0);
    TypeKind kind = value.type().kind();
    if ((kind != TypeKind.DATE && kind != TypeKind.DATETIME) || !isNotNullColumn(value, fields)) {
      return condition;
    }
    Expression isZero = Functions.call("=", value, Constant.zero(value.type()));
    return value.nullable() ? SpecialForm.or(List.of(condition, isZero)) : isZero;
  }

  private static boolean isNotNullColumn(Expression value, List<Field> fields) {
    return Lists.anyMatch(
        fields,
        field ->
            field.value().equals(value)
                && field.origin() != null
                && !field.origin().column().nullable());
  }
}
