package dev.quarry.operators.join;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.eval.Scope;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a join returns.
 *
 * @param conditions must all be true of a pair for it to match
 * @param inequalities some of those conditions, by which a join without keys is to search
 * @param test for a mark: a pair for which it is NULL makes the mark unknown
 * @param scope the enclosing operators' columns
 */
public record JoinSpec(
    JoinType type,
    List<ColumnRef> left,
    List<ColumnRef> right,
    List<Expression> conditions,
    List<Inequality> inequalities,
    @Nullable Expression test,
    Scope scope) {
  /** Whether it is enough to know that a row has some match. */
  boolean needsNoPairs() {
    return !type.outputsRight();
  }

  boolean acceptsEveryPair() {
    return conditions.isEmpty() && test == null;
  }

  Scope pairScope() {
    return scope.withInput(Stream.concat(left.stream(), right.stream()).toList());
  }
}
