package dev.quarry.coprocessor;

import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import java.util.List;

/** Finds the column by which a top-N lets its scan skip segments that hold no better row. */
final class TopNBound {
  private TopNBound() {}

  /** The position among the scanned columns of the first key of the fragment's top-N, or -1. */
  static int column(Fragment fragment) {
    List<Fragment.Step> steps = fragment.steps();
    int step = 0;
    while (step < steps.size() && steps.get(step) instanceof Fragment.CalcStep) {
      step++;
    }
    if (step == steps.size()
        || !(steps.get(step) instanceof Fragment.FirstRowsStep top)
        || top.keys().isEmpty()) {
      return -1;
    }
    SortKey key = top.keys().get(0);
    Expression source = key.expression();
    while (step-- > 0) {
      Fragment.CalcStep calc = (Fragment.CalcStep) steps.get(step);
      int position = calc.columns().indexOf(source);
      if (position < 0) {
        return -1;
      }
      source = calc.projections().get(position);
    }
    // A segment's bounds say nothing of its NULLs, which come first when ascending.
    return key.descending() || !source.nullable() ? fragment.scan().output().indexOf(source) : -1;
  }

  static boolean wantsLargest(Fragment fragment) {
    return fragment.steps().stream()
        .anyMatch(
            step ->
                step instanceof Fragment.FirstRowsStep top
                    && !top.keys().isEmpty()
                    && top.keys().get(0).descending());
  }
}
