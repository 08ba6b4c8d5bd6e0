package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.typing.Functions;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Integers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes bound expressions apart and puts them together. */
public final class Expressions {
  private Expressions() {}

  public static boolean isCall(Expression expression, String name) {
    return expression instanceof FunctionCall call && call.function().name().equals(name);
  }

  public static boolean isForm(Expression expression, SpecialForm.Form form) {
    return expression instanceof SpecialForm special && special.form() == form;
  }

  /** Whether it has the form of IS TRUE and IS FALSE: its first argument, with false for NULL. */
  public static boolean isTruthTest(Expression condition) {
    return isForm(condition, SpecialForm.Form.COALESCE)
        && condition.arguments().size() == 2
        && condition.arguments().get(1) instanceof Constant otherwise
        && Long.valueOf(0).equals(otherwise.value());
  }

  /** The terms of an AND, however it is nested; anything else is its own only term. */
  public static List<Expression> conjuncts(Expression condition) {
    return terms(condition, SpecialForm.Form.AND);
  }

  public static List<Expression> disjuncts(Expression condition) {
    return terms(condition, SpecialForm.Form.OR);
  }

  private static List<Expression> terms(Expression condition, SpecialForm.Form form) {
    if (!isForm(condition, form)) {
      return List.of(condition);
    }
    if (!Lists.anyMatch(condition.arguments(), argument -> isForm(argument, form))) {
      return condition.arguments();
    }
    List<Expression> terms = new ArrayList<>();
    condition.arguments().forEach(argument -> terms.addAll(terms(argument, form)));
    return List.copyOf(terms);
  }

  public static Expression isNull(Expression value) {
    return new SpecialForm(SpecialForm.Form.IS_NULL, List.of(value), SqlType.BOOLEAN);
  }

  public static Expression not(Expression condition) {
    return Functions.call("not", condition);
  }

  /** True unless the condition is false, which is when a row defeats NOT IN. */
  public static Expression trueOrUnknown(Expression condition) {
    return condition.nullable() ? SpecialForm.or(List.of(condition, isNull(condition))) : condition;
  }

  /** The condition that {@link #trueOrUnknown} was given, or null if it did not make this one. */
  public static @Nullable Expression withinTrueOrUnknown(Expression condition) {
    List<Expression> terms = condition.arguments();
    return isForm(condition, SpecialForm.Form.OR)
            && terms.size() == 2
            && terms.get(1).equals(isNull(terms.get(0)))
        ? terms.get(0)
        : null;
  }

  public static Set<ColumnRef> columnsOf(Collection<? extends Expression> expressions) {
    Set<ColumnRef> columns = new LinkedHashSet<>();
    for (Expression expression : expressions) {
      expression.addColumnsTo(columns);
    }
    return columns;
  }

  public static Expression substitute(
      Expression expression, Map<ColumnRef, ? extends Expression> replacements) {
    if (expression instanceof ColumnRef) {
      Expression replacement = replacements.get(expression);
      return replacement == null ? expression : replacement;
    }
    return expression.readsColumn() && !replacements.isEmpty()
        ? expression.mapArguments(argument -> substitute(argument, replacements))
        : expression;
  }

  public static List<SortKey> mapKeys(List<SortKey> keys, UnaryOperator<Expression> change) {
    return Lists.map(keys, key -> new SortKey(change.apply(key.expression()), key.descending()));
  }

  /** Whether values of the two types are held, compared and hashed in the same way. */
  public static boolean areInterchangeable(SqlType a, SqlType b) {
    return a.representation() == b.representation()
        && a.collation() == b.collation()
        && a.members().equals(b.members())
        && ((a.kind() != TypeKind.BIT && b.kind() != TypeKind.BIT) || a.equals(b))
        && Integers.usesSignBit(a) == Integers.usesSignBit(b)
        && (a.kind() == b.kind() || !(a.kind().isTemporal() || b.kind().isTemporal()))
        && (a.kind() != TypeKind.DECIMAL || a.workingScale() == b.workingScale());
  }

  /** Whether a condition says that two columns of interchangeable types are equal. */
  public static boolean equatesColumns(Expression condition) {
    return isCall(condition, "=")
        && condition.arguments().get(0) instanceof ColumnRef left
        && condition.arguments().get(1) instanceof ColumnRef right
        && areInterchangeable(left.type(), right.type());
  }

  /** The value, or in place of NULL the zero of its type. */
  public static Expression orZero(Expression value) {
    return new SpecialForm(
        SpecialForm.Form.COALESCE, List.of(value, Constant.zero(value.type())), value.type());
  }
}
