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
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Combines queries by UNION, INTERSECT and EXCEPT. As in MySQL, a column has one type throughout a
 * nest of these, so even an inner one compares and sorts its values as that type.
 */
final class SetOperations {
  private final ColumnIds ids;

  /** The operands at any depth that are no set operations themselves. */
  private final List<BoundQuery> leaves = new ArrayList<>();

  private SetOperations(ColumnIds ids) {
    this.ids = ids;
  }

  static BoundQuery bind(Query.SetOperation operation, Environment environment) {
    SetOperations nest = new SetOperations(environment.binding().ids);
    Supplier<BoundQuery> whole = nest.bindLeaves(operation, environment);
    List<BoundQuery> leaves = nest.leaves;
    if (leaves.stream().map(each -> each.fields().size()).distinct().count() > 1) {
      throw new SqlException(ErrorCode.WRONG_NUMBER_OF_COLUMNS);
    }
    if (leaves.size() > operation.operands().size()) {
      List<Field> common = commonFields(leaves, nest.ids);
      leaves.replaceAll(leaf -> converted(leaf, common, nest.ids));
    }
    return whole.get();
  }

  /** Returns what builds the query, once the leaves have their types. */
  private Supplier<BoundQuery> bindLeaves(Query query, Environment environment) {
    if (!combines(query)) {
      int place = leaves.size();
      leaves.add(QueryBinder.bind(query, environment));
      return () -> leaves.get(place);
    } else if (query instanceof Query.With with) {
      return bindLeaves(with.query(), environment.with(with.tables()));
    } else if (query instanceof Query.Ordered ordered) {
      Supplier<BoundQuery> rows = bindLeaves(ordered.query(), environment);
      return () -> QueryBinder.ordered(ordered, rows.get(), environment);
    }
    Query.SetOperation operation = (Query.SetOperation) query;
    environment.binding().descend();
    List<Supplier<BoundQuery>> operands =
        Lists.map(operation.operands(), each -> bindLeaves(each, environment));
    environment.binding().ascend();
    return () -> combine(operation, Lists.map(operands, Supplier::get));
  }

  private static boolean combines(Query query) {
    return query instanceof Query.SetOperation
        || (query instanceof Query.With with && combines(with.query()))
        || (query instanceof Query.Ordered ordered && combines(ordered.query()));
  }

  private BoundQuery combine(Query.SetOperation operation, List<BoundQuery> operands) {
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
    List<Field> common = commonFields(List.of(left, right), ids);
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

  /** For each column of queries of one width, a field of the type that holds all its values. */
  private static List<Field> commonFields(List<BoundQuery> operands, ColumnIds ids) {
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
    return fields;
  }

  static BoundQuery unionAll(List<BoundQuery> operands, ColumnIds ids) {
    List<Field> fields = commonFields(operands, ids);
    List<BoundQuery> converted = Lists.map(operands, operand -> converted(operand, fields, ids));
    return new BoundQuery(
        new LogicalUnion(
            Lists.map(converted, BoundQuery::plan),
            Lists.map(converted, BoundQuery::columns),
            Lists.map(fields, Field::column)),
        fields);
  }
}
