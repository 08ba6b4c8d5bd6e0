package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.expression.typing.Functions;
import dev.quarry.expression.window.Frame;
import dev.quarry.expression.window.WindowCall;
import dev.quarry.expression.window.WindowCalls;
import dev.quarry.expression.window.WindowFunction;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;

/** Binds queries, and combines them by UNION, INTERSECT and EXCEPT. */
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
      bound = setOperation((Query.SetOperation) query, environment);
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

  private static BoundQuery setOperation(Query.SetOperation operation, Environment environment) {
    ColumnIds ids = environment.binding().ids;
    List<BoundQuery> operands = Lists.map(operation.operands(), each -> bind(each, environment));
    if (operands.stream().map(each -> each.fields().size()).distinct().count() > 1) {
      throw new SqlException(ErrorCode.WRONG_NUMBER_OF_COLUMNS);
    }
    if (operation.operator() == Query.SetOperator.UNION) {
      BoundQuery all = unionAll(operands, ids);
      return operation.all()
          ? all
          : new BoundQuery(LogicalAggregate.distinct(all.plan(), all.columns()), all.fields());
    }
    boolean intersect = operation.operator() == Query.SetOperator.INTERSECT;
    return operation.all()
        ? operands.stream()
            .reduce((left, right) -> byOccurrence(left, right, intersect, ids))
            .orElseThrow()
        : byMembership(operands, intersect, ids);
  }

  /** INTERSECT ALL and EXCEPT ALL: once its repeats are numbered, each row is distinct. */
  private static BoundQuery byOccurrence(
      BoundQuery left, BoundQuery right, boolean intersect, ColumnIds ids) {
    List<Field> common = unionAll(List.of(left, right), ids).fields();
    WindowCall rowNumber =
        new WindowCall(WindowFunction.ROW_NUMBER, List.of(), null, Frame.DEFAULT);
    List<BoundQuery> numbered = new ArrayList<>();
    for (BoundQuery operand : List.of(left, right)) {
      BoundQuery rows = converted(operand, common, ids);
      ColumnRef number = ids.temporary("occurrence", rowNumber.type(), false);
      WindowCalls window =
          new WindowCalls(List.copyOf(rows.columns()), List.of(), List.of(rowNumber));
      numbered.add(
          new BoundQuery(
              new LogicalWindow(rows.plan(), window, List.of(number)),
              Plans.concat(rows.fields(), List.of(Field.computed("", number)))));
    }
    BoundQuery kept = byMembership(numbered, intersect, ids);
    return new BoundQuery(kept.plan(), kept.fields().subList(0, common.size()));
  }

  private static BoundQuery converted(BoundQuery operand, List<Field> targets, ColumnIds ids) {
    List<Field> items = new ArrayList<>();
    for (Field field : operand.fields()) {
      items.add(
          field.withValue(Functions.cast(field.value(), targets.get(items.size()).value().type())));
    }
    return BoundQuery.project(operand.plan(), items, ids);
  }

  /**
   * Tags each row with the number of its operand, and groups. INTERSECT keeps the groups that have
   * every tag, and EXCEPT those whose highest is the first operand's.
   */
  private static BoundQuery byMembership(
      List<BoundQuery> operands, boolean intersect, ColumnIds ids) {
    List<BoundQuery> tagged = new ArrayList<>();
    for (BoundQuery operand : operands) {
      Field tag = Field.computed("operand", Constant.of(tagged.size()));
      tagged.add(
          BoundQuery.project(operand.plan(), Plans.concat(operand.fields(), List.of(tag)), ids));
    }
    BoundQuery all = unionAll(tagged, ids);
    int width = all.fields().size() - 1;
    AggregateFunction function = intersect ? AggregateFunction.COUNT : AggregateFunction.MAX;
    AggregateCall call = new AggregateCall(function, List.of(all.columns().get(width)), intersect);
    ColumnRef result = ids.resultOf(call);
    LogicalPlan groups =
        new LogicalAggregate(
            all.plan(), all.columns().subList(0, width), List.of(call), List.of(result));
    Expression kept = Functions.call("=", result, Constant.of(intersect ? operands.size() : 0));
    return new BoundQuery(Plans.filter(groups, List.of(kept)), all.fields().subList(0, width));
  }

  /** Concatenates queries of one width, with each column in the type that holds all its values. */
  static BoundQuery unionAll(List<BoundQuery> operands, ColumnIds ids) {
    List<Field> fields = new ArrayList<>();
    for (Field first : operands.get(0).fields()) {
      List<Expression> values =
          Lists.map(operands, each -> each.fields().get(fields.size()).value());
      boolean nullable = Lists.anyMatch(values, Expression::nullable);
      fields.add(
          Field.computed(
              first.name(),
              ColumnIds.holding(
                  values, ids.create(first.name(), Functions.unionType(values), nullable))));
    }
    List<BoundQuery> converted = Lists.map(operands, operand -> converted(operand, fields, ids));
    return new BoundQuery(
        new LogicalUnion(
            Lists.map(converted, BoundQuery::plan),
            Lists.map(converted, BoundQuery::columns),
            Lists.map(fields, Field::column)),
        fields);
  }
}
