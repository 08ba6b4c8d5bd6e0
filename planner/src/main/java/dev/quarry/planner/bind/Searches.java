package dev.quarry.planner.bind;

import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.planner.physical.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The full-text searches of one statement. */
final class Searches {
  private final Binding binding;
  private final List<Search> all = new ArrayList<>();

  Searches(Binding binding) {
    this.binding = binding;
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  /**
   * An earlier search for the same text, or else this one. Telling takes the values of parameters,
   * so only a plan with a single search stays blind to them.
   */
  Search once(Search search) {
    for (Search earlier : all) {
      if (earlier.index().equals(search.index())
          && earlier.mode() == search.mode()
          && areSame(textOf(earlier), textOf(search))) {
        return earlier;
      }
    }
    all.add(search);
    return search;
  }

  /** A parameter's type is wider than that of the same literal. */
  private static boolean areSame(Expression left, Expression right) {
    return (left instanceof Constant one && right instanceof Constant other)
        ? Objects.deepEquals(one.value(), other.value())
        : left.equals(right);
  }

  private Expression textOf(Search search) {
    return binding.describing
        ? search.query()
        : binding.withValues(search.query()).rewrite(ConstantFolder::fold);
  }
}
