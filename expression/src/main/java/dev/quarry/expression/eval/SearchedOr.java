package dev.quarry.expression.eval;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.SpecialForm;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Integers;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A filter's long OR whose branches each confine one column between constants, as in {@code (a = 1
 * AND b = 2) OR (a = 3 AND b = 4) OR ...}. Rows and branches are both sorted by that column and
 * merged, so a branch sees only the rows within its bounds. Unknown comes out as false.
 */
final class SearchedOr implements Evaluator {
  private static final int MIN_BRANCHES = 64;

  /** A branch that can be true only for a value from {@code low} to {@code high}. */
  private record Bounded(Expression branch, ColumnRef column, Constant low, Constant high) {}

  private final Evaluator column;
  private final Ordering ordering;
  private final Vector lows;
  private final Vector highs;
  private final int[] byLow;
  private final Evaluator[] branches;
  private final Evaluator otherBranches;
  private final SelectedChunk view;
  private final LongVector result = new LongVector();

  /** Returns null for a condition that is not of this form. */
  static @Nullable Evaluator of(Expression condition, Scope scope) {
    if (!(condition instanceof SpecialForm or && or.form() == SpecialForm.Form.OR)
        || or.arguments().size() < MIN_BRANCHES
        || !or.isDeterministic()) {
      return null;
    }
    Map<ColumnRef, List<Bounded>> byColumn = new LinkedHashMap<>();
    for (Expression branch : or.arguments()) {
      for (Bounded bounded : boundsOf(branch)) {
        byColumn.computeIfAbsent(bounded.column, unused -> new ArrayList<>()).add(bounded);
      }
    }
    return byColumn.values().stream()
        .max(Comparator.comparingLong(all -> all.stream().map(Bounded::low).distinct().count()))
        .filter(searched -> searched.size() >= MIN_BRANCHES)
        .map(searched -> new SearchedOr(searched, or.arguments(), scope))
        .orElse(null);
  }

  private SearchedOr(List<Bounded> searched, List<Expression> all, Scope scope) {
    SqlType type = searched.get(0).column.type();
    column = Evaluator.of(searched.get(0).column, scope);
    ordering = Ordering.of(type);
    lows = Vector.of(type);
    highs = Vector.of(type);
    for (Bounded bounded : searched) {
      lows.appendBoxed(requireNonNull(bounded.low.value()));
      highs.appendBoxed(requireNonNull(bounded.high.value()));
    }
    byLow = ascending(lows);
    List<Expression> conditions = Lists.map(searched, Bounded::branch);
    branches = new EvaluatorBuilder(scope).buildInTurn(conditions);
    Set<Expression> taken = new HashSet<>(conditions);
    Expression rest = SpecialForm.or(Lists.filter(all, branch -> !taken.contains(branch)));
    Evaluator searchedRest = of(rest, scope);
    otherBranches = searchedRest != null ? searchedRest : Evaluator.of(rest, scope);
    view = new SelectedChunk(scope.inputTypes());
  }

  private static List<Bounded> boundsOf(Expression branch) {
    Map<ColumnRef, Constant> lows = new LinkedHashMap<>();
    Map<ColumnRef, Constant> highs = new HashMap<>();
    addBounds(branch, lows, highs);
    List<Bounded> found = new ArrayList<>();
    lows.forEach(
        (column, low) -> {
          Constant high = highs.get(column);
          if (high != null) {
            found.add(new Bounded(branch, column, low, high));
          }
        });
    return found;
  }

  private static void addBounds(
      Expression term, Map<ColumnRef, Constant> lows, Map<ColumnRef, Constant> highs) {
    List<Expression> operands = term.arguments();
    if (term instanceof SpecialForm and && and.form() == SpecialForm.Form.AND) {
      operands.forEach(operand -> addBounds(operand, lows, highs));
    } else if (term instanceof FunctionCall call && operands.size() == 2) {
      int side = operands.get(0) instanceof ColumnRef ? 0 : 1;
      if (operands.get(side) instanceof ColumnRef column
          && operands.get(1 - side) instanceof Constant bound
          && bound.value() != null
          && sortAlike(column.type(), bound.type())) {
        switch (call.function().name()) {
          case "=" -> {
            lows.put(column, bound);
            highs.put(column, bound);
          }
          case ">", ">=" -> (side == 0 ? lows : highs).put(column, bound);
          case "<", "<=" -> (side == 0 ? highs : lows).put(column, bound);
          default -> {}
        }
      }
    }
  }

  /**
   * Whether a vector of the column's type holds the bound exactly, and sorts as the comparison
   * does.
   */
  private static boolean sortAlike(SqlType column, SqlType bound) {
    TypeKind kind = column.kind();
    if (kind.isInteger() && bound.kind().isInteger()) {
      return Integers.usesSignBit(column) == Integers.usesSignBit(bound);
    } else if (kind.isString() && bound.kind().isString()) {
      return column.collation() == bound.collation();
    }
    return kind == bound.kind()
        && (kind.isTemporal()
            || kind == TypeKind.DOUBLE
            || (kind == TypeKind.DECIMAL && bound.workingScale() <= column.workingScale()));
  }

  /** The rows that are not NULL, by their values. */
  private int[] ascending(Vector values) {
    return IntStream.range(0, values.size())
        .filter(row -> !values.isNull(row))
        .boxed()
        .sorted((a, b) -> ordering.compareValues(values, a, values, b))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  @Override
  public Vector evaluate(Chunk input) {
    result.reset(input.size());
    long[] passed = result.values();
    LongVector others = (LongVector) otherBranches.evaluate(input);
    for (int row = 0; row < input.size(); row++) {
      passed[row] = isTrue(others, row) ? 1 : 0;
    }
    Vector values = column.evaluate(input);
    int[] sorted = ascending(values);
    int[] within = new int[sorted.length];
    for (int next = 0, first = 0; next < byLow.length && first < sorted.length; next++) {
      int branch = byLow[next];
      while (first < sorted.length
          && ordering.compareValues(values, sorted[first], lows, branch) < 0) {
        first++;
      }
      int count = 0;
      for (int i = first;
          i < sorted.length && ordering.compareValues(values, sorted[i], highs, branch) <= 0;
          i++) {
        if (passed[sorted[i]] == 0) {
          within[count++] = sorted[i];
        }
      }
      if (count > 0) {
        LongVector truth =
            (LongVector) branches[branch].evaluate(view.select(input, within, count));
        for (int i = 0; i < count; i++) {
          passed[within[i]] = isTrue(truth, i) ? 1 : 0;
        }
      }
    }
    return result;
  }

  private static boolean isTrue(LongVector truth, int row) {
    return !truth.isNull(row) && truth.get(row) != 0;
  }
}
