package dev.quarry.engine.ddl.text;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.WindowSpec;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints the expressions of a view's query. */
final class QueryExpressions extends ExpressionText {
  private static final Map<String, String> AGGREGATE_SYNONYMS =
      Map.of("stddev", "std", "stddev_pop", "std", "var_pop", "variance");

  private final QueryText queries;

  QueryExpressions(QueryText queries) {
    this.queries = queries;
  }

  @Override
  String name(Expr.Name name) {
    return queries.column(name);
  }

  @Override
  String introducer() {
    return "";
  }

  /**
   * The CAST that TIME() becomes in a table's definition drops the fraction, which MySQL keeps in a
   * view.
   */
  @Override
  String print(Expr expression) {
    String function = queries.function(expression);
    if (function != null) {
      return function
          + "("
          + joined(
              expression instanceof Expr.StoredCall call
                  ? call.arguments()
                  : ((Expr.Operation) expression).arguments())
          + ")";
    }
    return expression instanceof Expr.Operation call && call.name().equals("time")
        ? "time(" + joined(call.arguments()) + ")"
        : super.print(expression);
  }

  @Override
  String condition(Expr term) {
    return term instanceof Expr.Quantified test ? quantified(test) : super.condition(term);
  }

  @Override
  String other(Expr expression) {
    if (expression instanceof Expr.Aggregate call && call.name().equals("percentile_cont")) {
      return "percentile_cont("
          + print(call.arguments().get(1))
          + ") within group (order by "
          + print(call.arguments().get(0))
          + ")";
    } else if (expression instanceof Expr.Aggregate call) {
      return AGGREGATE_SYNONYMS.getOrDefault(call.name(), call.name())
          + (call.distinct() ? "(distinct " : "(")
          + (call.arguments().isEmpty() ? "0" : joined(call.arguments()))
          + ")";
    } else if (expression instanceof Expr.GroupConcat call) {
      return "group_concat("
          + (call.distinct() ? "distinct " : "")
          + joined(call.values())
          + order(" order by ", call.orderBy(), " ASC", " DESC")
          + " separator "
          + print(call.separator())
          + ")";
    } else if (expression instanceof Expr.Windowed call) {
      return print(call.call())
          + " OVER "
          + (call.byName()
              ? SchemaName.quote(requireNonNull(call.window().base()))
              : window(call.window()));
    } else if (expression instanceof Expr.Subquery subquery) {
      return queries.subquery(subquery.query());
    } else if (expression instanceof Expr.Exists exists) {
      return "exists" + queries.subquery(exists.query());
    } else if (expression instanceof Expr.Quantified test) {
      return "(" + quantified(test) + ")";
    } else if (expression instanceof Expr.InsertedValue inserted) {
      return "values(" + print(inserted.column()) + ")";
    } else if (expression instanceof Expr.UserVariable
        || expression instanceof Expr.SystemVariable
        || expression instanceof Expr.Assignment
        || expression instanceof Expr.Marker) {
      throw new SqlException(ErrorCode.VIEW_SELECT_VARIABLE);
    }
    throw SqlException.notSupported("such an expression in a view");
  }

  private String quantified(Expr.Quantified test) {
    boolean isIn = !test.all() && test.comparison().equals("=");
    return print(test.value())
        + (isIn ? " in " : " " + test.comparison() + (test.all() ? " all " : " any "))
        + queries.subquery(test.query());
  }

  private String order(String head, List<Query.Order> keys, String ascending, String descending) {
    return keys.isEmpty()
        ? ""
        : keys.stream()
            .map(key -> print(key.expression()) + (key.descending() ? descending : ascending))
            .collect(Collectors.joining(",", head, ""));
  }

  /** The blanks are MySQL's. */
  String window(WindowSpec window) {
    StringBuilder text = new StringBuilder("(");
    if (window.base() != null) {
      text.append(SchemaName.quote(window.base())).append(' ');
    }
    if (!window.partition().isEmpty()) {
      text.append("PARTITION BY ").append(joined(window.partition())).append(' ');
    }
    if (!window.orderBy().isEmpty()) {
      text.append(order("ORDER BY ", window.orderBy(), "", " desc")).append(' ');
    }
    WindowSpec.Extent frame = window.frame();
    if (frame != null) {
      text.append(frame.byValue() ? "RANGE" : "ROWS")
          .append(" BETWEEN ")
          .append(edge(frame.start()))
          .append(" AND ")
          .append(edge(frame.end()));
    }
    return text.append(") ").toString();
  }

  private String edge(WindowSpec.Edge edge) {
    String place = edge.place().name().replace('_', ' ');
    if (edge.distance() == null) {
      return place;
    }
    return edge.unit() == null
        ? print(edge.distance()) + " " + place
        : "INTERVAL "
            + print(edge.distance())
            + " "
            + edge.unit().toLowerCase(Locale.ROOT)
            + " "
            + place;
  }
}
