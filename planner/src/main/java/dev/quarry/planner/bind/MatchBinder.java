package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.logical.Match;
import dev.quarry.planner.physical.Search;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Binds MATCH ... AGAINST. */
final class MatchBinder {
  private MatchBinder() {}

  static Expression bind(Expr.Match match, QueryBlock block) {
    List<Field> fields = Lists.map(match.columns(), block::resolve);
    Field.Origin first = fields.get(0).origin();
    Set<Integer> ids = new HashSet<>();
    for (Field field : fields) {
      Field.Origin origin = field.origin();
      if (first == null
          || origin == null
          || origin.table() != first.table()
          || !field.table().equals(fields.get(0).table())) {
        throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "MATCH");
      }
      ids.add(origin.column().id());
    }
    if (block.rollup && block.clause.isAfterGrouping() && !block.insideAggregate) {
      throw new SqlException(ErrorCode.MATCH_OF_ROLLUP);
    }
    Index index =
        requireNonNull(first).table().indexes().stream()
            .filter(
                each ->
                    each.isFullText()
                        && each.visible()
                        && Set.copyOf(Lists.map(each.columns(), Column::id)).equals(ids))
            .findFirst()
            .orElseThrow(() -> new SqlException(ErrorCode.NO_FULL_TEXT_INDEX));
    int subqueries = block.extensions().size();
    Expression query = block.expressions.bind(match.query());
    if (block.extensions().size() != subqueries) {
      throw SqlException.notSupported("a subquery in AGAINST");
    } else if (query.readsColumn() || !query.isDeterministic()) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "AGAINST");
    }

    return Match.of(
        block
            .environment
            .binding()
            .searches
            .once(
                new Search(
                    index, match.mode(), ConstantFolder.fold(Functions.call("concat", query)))),
        Lists.map(fields, Field::value));
  }
}
