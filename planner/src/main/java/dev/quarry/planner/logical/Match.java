package dev.quarry.planner.logical;

import dev.quarry.catalog.schema.Index;
import dev.quarry.expression.Call;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.physical.Search;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stands for MATCH ... AGAINST while a statement is being bound. At the end it becomes a column of
 * its table's scan.
 */
public final class Match extends ScalarFunction {
  private final Index index;
  private final Expr.SearchMode mode;

  private Match(Index index, Expr.SearchMode mode) {
    super("match", "match", Set.of(Trait.MAY_RETURN_NULL, Trait.READS_CONTEXT));
    this.index = index;
    this.mode = mode;
  }

  /** The call has the columns for arguments, and then the query. */
  public static Expression of(Search search, List<Expression> columns) {
    return new FunctionCall(
        new Match(search.index(), search.mode()),
        Plans.concat(columns, List.of(search.query())),
        SqlType.DOUBLE);
  }

  /** Null if the expression is no such call. */
  public static @Nullable Search searchOf(Expression expression) {
    return expression instanceof FunctionCall call && call.function() instanceof Match match
        ? new Search(match.index, match.mode, call.arguments().get(call.arguments().size() - 1))
        : null;
  }

  @Override
  public void apply(Call call, Vector[] arguments, int rows, Vector result) {
    throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "MATCH");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Match match && index.equals(match.index) && mode == match.mode;
  }

  @Override
  public int hashCode() {
    return index.storageId();
  }
}
