package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.ComparisonOperators;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.text.Like;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A condition seen as a comparison of one column with values that do not depend on the row. Every
 * row that passes the condition passes its restriction; the reverse need not hold.
 *
 * @param values one bound, or for EQUAL all that the column may equal
 * @param orNull whether the column may also be NULL
 */
public record Restriction(ColumnRef column, Kind kind, List<Expression> values, boolean orNull) {
  /** How the column relates to the values. */
  public enum Kind {
    EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    /** A string starts with the value. It is both a lower and an upper bound. */
    STARTS_WITH,
    /** It has no values. */
    NOT_NULL;

    public boolean isLowerBound() {
      return this == GREATER || this == GREATER_OR_EQUAL;
    }

    public boolean isUpperBound() {
      return this == LESS || this == LESS_OR_EQUAL;
    }

    public boolean isInclusive() {
      return this != LESS && this != GREATER;
    }
  }

  /** The restrictions among some conditions on a row with these columns. */
  public static List<Restriction> among(List<Expression> conditions, Set<ColumnRef> row) {
    List<Restriction> restrictions = new ArrayList<>();
    for (Expression condition : conditions) {
      Restriction restriction = of(condition, row);
      if (restriction != null) {
        restrictions.add(restriction);
      }
    }
    return restrictions;
  }

  /** The same with those of LIKE patterns, which only an index can use. */
  public static List<Restriction> forIndexes(List<Expression> conditions, Set<ColumnRef> row) {
    List<Restriction> restrictions = among(conditions, row);
    for (Expression condition : conditions) {
      Constant start = Like.startOf(condition);
      if (start != null
          && condition.arguments().get(0) instanceof ColumnRef column
          && row.contains(column)) {
        restrictions.add(new Restriction(column, Kind.STARTS_WITH, List.of(start), false));
      }
    }
    return restrictions;
  }

  /** The columns that have the same value in all rows that pass the conditions. */
  public static Set<ColumnRef> fixedBy(List<Expression> conditions, Set<ColumnRef> row) {
    return new HashSet<>(
        Lists.map(
            Lists.filter(among(conditions, row), Restriction::fixesColumn), Restriction::column));
  }

  public static @Nullable Restriction of(Expression condition, Set<ColumnRef> row) {
    List<Expression> arguments = condition.arguments();
    if (Expressions.isForm(condition, SpecialForm.Form.IS_NULL)) {
      return create(arguments.get(0), Kind.EQUAL, List.of(), true, row);
    }
    if (Expressions.isForm(condition, SpecialForm.Form.IN)) {
      return create(
          arguments.get(0), Kind.EQUAL, arguments.subList(1, arguments.size()), false, row);
    }
    return condition instanceof FunctionCall call && arguments.size() == 2
        ? comparing(call.function().name(), arguments, row)
        : null;
  }

  public static @Nullable Restriction notNull(Expression operand, Set<ColumnRef> row) {
    return create(operand, Kind.NOT_NULL, List.of(), false, row);
  }

  /** The restriction of an operator between two arguments that have been cast for comparing. */
  public static @Nullable Restriction comparing(
      String operator, List<Expression> arguments, Set<ColumnRef> row) {
    boolean flipped = !arguments.get(0).readsAnyOf(row);
    Kind kind =
        switch (flipped ? ComparisonOperators.mirror(operator) : operator) {
          case "=", "<=>" -> Kind.EQUAL;
          case "<" -> Kind.LESS;
          case "<=" -> Kind.LESS_OR_EQUAL;
          case ">" -> Kind.GREATER;
          case ">=" -> Kind.GREATER_OR_EQUAL;
          default -> null;
        };
    if (kind == null) {
      return null;
    }
    Expression value = arguments.get(flipped ? 0 : 1);
    boolean orNull = operator.equals("<=>") && value.nullable();
    return create(arguments.get(flipped ? 1 : 0), kind, List.of(value), orNull, row);
  }

  private static @Nullable Restriction create(
      Expression operand, Kind kind, List<Expression> values, boolean orNull, Set<ColumnRef> row) {
    if (!(withoutWidening(operand) instanceof ColumnRef column) || !row.contains(column)) {
      return null;
    }
    for (Expression value : values) {
      if (value.readsAnyOf(row)
          || !value.isDeterministic()
          || !sortsAlike(column.type(), value.type())) {
        return null;
      }
    }
    return new Restriction(column, kind, values, orNull);
  }

  /** Looks through a cast that keeps the order of values, and rounds none but to a DOUBLE. */
  public static Expression withoutWidening(Expression operand) {
    if (!Expressions.isCall(operand, "cast")) {
      return operand;
    }
    Expression inner = operand.arguments().get(0);
    SqlType from = inner.type();
    SqlType to = operand.type();
    boolean widens =
        switch (to.kind()) {
          case DOUBLE -> from.kind().isNumeric();
          case DECIMAL ->
              (from.kind().isInteger() || from.kind() == TypeKind.DECIMAL)
                  && to.workingScale() >= from.workingScale()
                  && Types.integerDigits(to) >= Types.integerDigits(from);
          case DATETIME -> isDate(from) && to.scale() >= from.scale();
          default -> false;
        };
    return widens ? inner : operand;
  }

  private static boolean sortsAlike(SqlType column, SqlType value) {
    if (column.kind().isFloatingPoint()) {
      return value.kind().isFloatingPoint();
    }
    return (column.kind().isNumeric() && value.kind().isNumeric())
        || (isDate(column) && isDate(value))
        || (value.kind() != TypeKind.NULL && Expressions.areInterchangeable(column, value));
  }

  private static boolean isDate(SqlType type) {
    return type.kind().isTemporal() && type.kind() != TypeKind.TIME;
  }

  /** Whether all rows that pass have the same value. Many long integers equal one DOUBLE. */
  private boolean fixesColumn() {
    if (kind != Kind.EQUAL || values.size() + (orNull ? 1 : 0) != 1) {
      return false;
    }
    return orNull
        || column.type().kind().isFloatingPoint()
        || !values.get(0).type().kind().isFloatingPoint();
  }
}
