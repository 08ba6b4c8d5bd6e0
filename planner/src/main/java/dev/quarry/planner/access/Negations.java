package dev.quarry.planner.access;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.ComparisonOperators;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.SpecialForm.Form;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads restrictions out of conditions that say what a column is not: {@code <>}, {@code IS NOT
 * NULL}, {@code NOT IN}, any other NOT, and a bare flag.
 */
final class Negations {
  /** A longer NOT IN is taken to leave out no value that most rows have. */
  private static final int MAX_EXCLUDED_VALUES = 16;

  private final Set<ColumnRef> row;

  /** A row that passes the condition passes at least one of these. */
  record Choice(List<Restriction> anyOf) {}

  Negations(Set<ColumnRef> row) {
    this.row = row;
  }

  /** What follows if a condition has that value, which NULL never does. */
  List<Choice> implied(Expression condition, boolean value) {
    List<Expression> arguments = condition.arguments();
    if (Expressions.isCall(condition, "not")) {
      return implied(arguments.get(0), !value);
    }
    if (value && Expressions.isTruthTest(condition)) {
      return implied(arguments.get(0), true);
    }
    if (Expressions.isForm(condition, value ? Form.AND : Form.OR)) {
      return arguments.stream().flatMap(term -> implied(term, value).stream()).toList();
    }
    if (Expressions.isForm(condition, value ? Form.OR : Form.AND)) {
      return impliedByAny(arguments, value);
    }
    if (condition instanceof ColumnRef flag
        && flag.type().kind().isInteger()
        && flag.type().kind() != TypeKind.BIT) {
      return compared(value ? "<>" : "=", List.of(flag, Constant.of(0)));
    }
    return value ? impliedByTrue(condition) : impliedByFalse(condition);
  }

  private List<Choice> impliedByAny(List<Expression> terms, boolean value) {
    List<Restriction> union = new ArrayList<>();
    for (Expression term : terms) {
      List<Choice> own = implied(term, value);
      if (own.isEmpty()) {
        return List.of();
      }
      union.addAll(own.get(0).anyOf());
    }
    return List.of(new Choice(union));
  }

  private List<Choice> impliedByTrue(Expression condition) {
    return Expressions.isCall(condition, "<>")
        ? compared("<>", condition.arguments())
        : only(Restriction.of(condition, row));
  }

  private List<Choice> impliedByFalse(Expression condition) {
    List<Expression> arguments = condition.arguments();
    if (Expressions.isForm(condition, Form.IS_NULL)) {
      return only(Restriction.notNull(arguments.get(0), row));
    }
    if (Expressions.isForm(condition, Form.IN) && arguments.size() <= 1 + MAX_EXCLUDED_VALUES) {
      return arguments.stream()
          .skip(1)
          .flatMap(excluded -> compared("<>", List.of(arguments.get(0), excluded)).stream())
          .toList();
    }
    String opposite =
        condition instanceof FunctionCall call
            ? ComparisonOperators.opposite(call.function().name())
            : null;
    return opposite == null ? List.of() : compared(opposite, arguments);
  }

  private List<Choice> compared(String operator, List<Expression> operands) {
    if (!operator.equals("<>")) {
      return only(Restriction.comparing(operator, operands, row));
    }
    Restriction below = Restriction.comparing("<", operands, row);
    Restriction above = Restriction.comparing(">", operands, row);
    return below == null || above == null ? List.of() : List.of(new Choice(List.of(below, above)));
  }

  private static List<Choice> only(@Nullable Restriction restriction) {
    return restriction == null ? List.of() : List.of(new Choice(List.of(restriction)));
  }
}
