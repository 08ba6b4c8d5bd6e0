package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.Plans;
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
      Query.Select all =
          new Query.Select(
              false,
              List.of(new Query.Star(null)),
              null,
              null,
              List.of(),
              null,
              ordered.orderBy(),
              ordered.limit(),
              null);
      bound = SelectBinder.bind(all, bind(ordered.query(), environment), environment);
    } else {
      bound = setOperation((Query.SetOperation) query, environment);
    }
    environment.binding().ascend();
    return bound;
  }

  private static BoundQuery setOperation(Query.SetOperation operation, Environment environment) {
    if (operation.all() && operation.operator() != Query.SetOperator.UNION) {
      throw SqlException.notSupported(operation.operator() + " ALL");
    }
    ColumnIds ids = environment.binding().ids;
    List<BoundQuery> operands =
        operation.operands().stream().map(each -> bind(each, environment)).toList();
    if (operands.stream().map(each -> each.fields().size()).distinct().count() > 1) {
      throw new SqlException(ErrorCode.WRONG_NUMBER_OF_COLUMNS);
    }
    if (operation.operator() == Query.SetOperator.UNION) {
      BoundQuery all = unionAll(operands, ids);
      return operation.all()
          ? all
          : new BoundQuery(LogicalAggregate.distinct(all.plan(), all.columns()), all.fields());
    }
    return byMembership(operands, operation.operator() == Query.SetOperator.INTERSECT, ids);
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
          operands.stream().map(each -> each.fields().get(fields.size()).value()).toList();
      boolean nullable = values.stream().anyMatch(Expression::nullable);
      fields.add(
          Field.computed(
              first.name(), ids.create(first.name(), Functions.commonType(values), nullable)));
    }
    List<BoundQuery> converted = new ArrayList<>();
    for (BoundQuery operand : operands) {
      List<Field> items = new ArrayList<>();
      for (Field field : operand.fields()) {
        items.add(
            field.withValue(
                Functions.cast(field.value(), fields.get(items.size()).value().type())));
      }
      converted.add(BoundQuery.project(operand.plan(), items, ids));
    }
    return new BoundQuery(
        new LogicalUnion(
            converted.stream().map(BoundQuery::plan).toList(),
            converted.stream().map(BoundQuery::columns).toList(),
            fields.stream().map(Field::column).toList()),
        fields);
  }
}
