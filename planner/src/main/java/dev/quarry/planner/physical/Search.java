package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Index;
import dev.quarry.expression.Expression;
import dev.quarry.parser.ast.Expr;

/**
 * One MATCH ... AGAINST.
 *
 * @param query a string that is the same for all rows
 */
public record Search(Index index, Expr.SearchMode mode, Expression query) {
  @Override
  public String toString() {
    return query + " in " + index.name();
  }
}
