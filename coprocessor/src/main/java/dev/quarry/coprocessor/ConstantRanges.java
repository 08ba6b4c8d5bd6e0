package dev.quarry.coprocessor;

import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.ComparisonOperators;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.operators.join.KeySet;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.number.Integers;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.LongVector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes comparisons of a scanned column with constants out of a fragment's first filter, and makes
 * each column's into one interval, which also lets the scan skip whole segments.
 */
final class ConstantRanges {
  private static final Set<String> INTERVAL_OPERATORS = Set.of("=", "<", "<=", ">", ">=");

  private ConstantRanges() {}

  /** Adds to {@code filters}, and returns the fragment without what they stand for. */
  static Fragment extract(Fragment fragment, List<ColumnFilter> filters) {
    if (fragment.steps().isEmpty()
        || !(fragment.steps().get(0) instanceof Fragment.CalcStep calc)) {
      return fragment;
    }
    Map<Integer, KeySet> intervals = new LinkedHashMap<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression condition : calc.conditions()) {
      if (!narrow(intervals, condition, fragment.scan().output())) {
        rest.add(condition);
      }
    }
    intervals.forEach((column, interval) -> filters.add(ColumnFilter.required(column, interval)));
    List<Fragment.Step> steps = new ArrayList<>(fragment.steps());
    steps.set(0, new Fragment.CalcStep(rest, calc.projections(), calc.columns()));
    return new Fragment(fragment.scan(), steps);
  }

  private static boolean narrow(
      Map<Integer, KeySet> intervals, Expression condition, List<ColumnRef> scanned) {
    if (!(condition instanceof FunctionCall call)
        || !INTERVAL_OPERATORS.contains(call.function().name())) {
      return false;
    }
    boolean mirrored = call.arguments().get(0) instanceof Constant;
    int column = scanned.indexOf(call.arguments().get(mirrored ? 1 : 0));
    if (column < 0
        || !(call.arguments().get(mirrored ? 0 : 1) instanceof Constant constant)
        || constant.value() == null
        || !comparesAsLongs(scanned.get(column).type(), constant.type())) {
      return false;
    }
    LongVector bound = (LongVector) constant.toVector();
    long value = bound.get(0);
    if ((bound instanceof DecimalVector decimal && decimal.isWide(0))
        || (constant.type().unsigned() && value < 0)
        || value == Long.MIN_VALUE
        || value == Long.MAX_VALUE) {
      return false;
    }
    String operator =
        mirrored ? ComparisonOperators.mirror(call.function().name()) : call.function().name();
    long min = operator.startsWith("<") ? Long.MIN_VALUE : operator.equals(">") ? value + 1 : value;
    long max = operator.startsWith(">") ? Long.MAX_VALUE : operator.equals("<") ? value - 1 : value;
    intervals.merge(
        column,
        new KeySet(min, max, null),
        (a, b) -> new KeySet(Math.max(a.min(), b.min()), Math.min(a.max(), b.max()), null));
    return true;
  }

  /** Whether every value of the column is a long whose signed order is the comparison's. */
  private static boolean comparesAsLongs(SqlType column, SqlType constant) {
    if (column.kind().isInteger()) {
      return constant.kind().isInteger() && !Integers.usesSignBit(column);
    }
    if (column.kind() == TypeKind.DECIMAL) {
      return constant.kind() == TypeKind.DECIMAL
          && constant.workingScale() == column.workingScale()
          && column.precision() <= Decimals.LONG_DIGITS;
    }
    return column.kind().isTemporal() && constant.kind() == column.kind();
  }
}
