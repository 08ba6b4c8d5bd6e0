package dev.quarry.planner.bind;

import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Compares rows of values, as in {@code (a, b) < (1, 2)}, in terms of comparing single ones. */
final class RowComparisons {
  private static final Set<String> ORDERINGS = Set.of("<", "<=", ">", ">=");

  private RowComparisons() {}

  static <T> List<T> ofWidth(int width, List<T> row) {
    if (row.size() != width) {
      throw new SqlException(ErrorCode.OPERAND_COLUMNS, width);
    }
    return row;
  }

  /** Fails unless rows stand opposite rows of their width, at every depth. */
  static void checkShapes(Expr left, Expr right) {
    if (left instanceof Expr.Row one && right instanceof Expr.Row other) {
      ofWidth(one.values().size(), other.values());
      for (int i = 0; i < one.values().size(); i++) {
        checkShapes(one.values().get(i), other.values().get(i));
      }
    } else if (left instanceof Expr.Subquery || right instanceof Expr.Subquery) {
      flat(left);
      flat(right);
    } else if (left instanceof Expr.Row || right instanceof Expr.Row) {
      throw new SqlException(
          ErrorCode.OPERAND_COLUMNS, left instanceof Expr.Row row ? row.values().size() : 1);
    }
  }

  /** Returns an operand that stands opposite a subquery, and so may not hold a further row. */
  static Expr flat(Expr operand) {
    if (operand instanceof Expr.Row row
        && Lists.anyMatch(row.values(), Expr.Row.class::isInstance)) {
      throw new SqlException(ErrorCode.OPERAND_COLUMNS, 1);
    }
    return operand;
  }

  static Expression compare(
      String operator, List<Expression> left, List<? extends Expression> right) {
    int last = ofWidth(left.size(), right).size() - 1;
    if (ORDERINGS.contains(operator)) {
      if (last > Parser.MAX_NESTING) {
        throw new SqlException(ErrorCode.NESTING_TOO_DEEP, Parser.MAX_NESTING);
      }
      Expression rest = Functions.call(operator, left.get(last), right.get(last));
      for (int i = last - 1; i >= 0; i--) {
        Expression decided = Functions.call(operator.substring(0, 1), left.get(i), right.get(i));
        Expression tied = Functions.call("=", left.get(i), right.get(i));
        rest = SpecialForm.or(List.of(decided, SpecialForm.and(List.of(tied, rest))));
      }
      return rest;
    }
    List<Expression> pairs = new ArrayList<>();
    for (int i = 0; i <= last; i++) {
      pairs.add(Functions.call(operator, left.get(i), right.get(i)));
    }
    return operator.equals("<>") ? SpecialForm.or(pairs) : SpecialForm.and(pairs);
  }
}
