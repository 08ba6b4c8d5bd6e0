package dev.quarry.planner.bind;

import dev.quarry.expression.Expression;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;

/** Binds a query of any form. */
final class QueryBinder {
  private QueryBinder() {}

  static BoundQuery bind(Query query, Environment environment) {
    environment.binding().descend();
    BoundQuery bound;
    if (query instanceof Query.Select select) {
      bound = SelectBinder.bind(select, FromBinder.bind(select, environment), environment);
    } else if (query instanceof Query.With with) {
      bound = bind(with.query(), environment.with(with.tables()));
    } else if (query instanceof Query.Ordered ordered) {
      bound = ordered(ordered, bind(ordered.query(), environment), environment);
    } else {
      bound = SetOperations.bind((Query.SetOperation) query, environment);
    }
    environment.binding().ascend();
    return bound;
  }

  /**
   * Binds a query that stands for a table. MySQL copies one without tables into a temporary table,
   * where a short integer becomes an INT.
   */
  static BoundQuery bindTable(Query query, Environment environment) {
    BoundQuery rows = bind(query, environment);
    if (!(query instanceof Query.Select select && select.from() == null)
        || !(rows.plan() instanceof LogicalProject project)) {
      return rows;
    }
    List<Field> items = new ArrayList<>();
    for (Expression value : project.expressions()) {
      items.add(rows.fields().get(items.size()).withValue(TemporaryTypes.ofLiteral(value)));
    }
    return BoundQuery.project(project.input(), items, environment.binding().ids);
  }

  /** Applies an ORDER BY and a LIMIT to the rows of their query. */
  static BoundQuery ordered(Query.Ordered ordered, BoundQuery rows, Environment environment) {
    for (Query.Order key : ordered.orderBy()) {
      if (key.expression() instanceof Expr.Name name && name.table() != null) {
        throw new SqlException(ErrorCode.TABLE_IN_GLOBAL_ORDER, name.table());
      }
    }
    Query.Select all =
        Query.Select.of(List.of(new Query.Star(null)), null)
            .withEnding(ordered.orderBy(), ordered.limit(), null);
    return SelectBinder.bind(all, rows, environment);
  }
}
