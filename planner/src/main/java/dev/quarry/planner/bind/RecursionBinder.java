package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.JoinType;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalLimit;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalRecursion;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.LogicalWorkTable;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a common table expression of a WITH RECURSIVE clause, which may read itself. */
final class RecursionBinder {
  private final Query.CommonTable definition;
  private final Environment environment;
  private final Binding binding;

  /** The table's columns, known once an operand that does not read it has been bound. */
  private @Nullable List<Field> fields;

  private int id;
  private int uses;

  private RecursionBinder(Environment.CommonTable table) {
    definition = table.definition();
    environment = table.environment().withSelf(definition, this);
    binding = environment.binding();
  }

  static BoundQuery bind(Environment.CommonTable table) {
    RecursionBinder binder = new RecursionBinder(table);
    return binder.bind(table.definition().query(), binder.environment);
  }

  private BoundQuery bind(Query query, Environment scope) {
    if (query instanceof Query.With with) {
      return bind(with.query(), scope.with(with.tables()));
    }
    if (query instanceof Query.Ordered ordered) {
      BoundQuery all = bind(ordered.query(), scope);
      if (all.plan() instanceof LogicalRecursion && !ordered.orderBy().isEmpty()) {
        throw SqlException.notSupported("ORDER BY over UNION in recursive Common Table Expression");
      }
      return QueryBinder.ordered(ordered, all, scope);
    }
    return query instanceof Query.SetOperation union && union.operator() == Query.SetOperator.UNION
        ? union(union, scope)
        : QueryBinder.bindTable(query, scope);
  }

  /** The operands of a chain of unions, each with whether duplicates are removed at it. */
  private static void flatten(
      Query query, boolean distinct, List<Query> operands, List<Boolean> distincts) {
    if (query instanceof Query.SetOperation union
        && union.operator() == Query.SetOperator.UNION
        && operands.isEmpty()) {
      union
          .operands()
          .forEach(operand -> flatten(operand, distinct || !union.all(), operands, distincts));
    } else {
      operands.add(query);
      distincts.add(distinct);
    }
  }

  private BoundQuery union(Query.SetOperation union, Environment scope) {
    List<Query> operands = new ArrayList<>();
    List<Boolean> distincts = new ArrayList<>();
    flatten(union, false, operands, distincts);
    List<BoundQuery> anchors = new ArrayList<>();
    List<BoundQuery> steps = new ArrayList<>();
    for (Query operand : operands) {
      uses = 0;
      BoundQuery bound = QueryBinder.bind(operand, scope);
      if (fields != null && bound.fields().size() != fields.size()) {
        throw new SqlException(ErrorCode.WRONG_NUMBER_OF_COLUMNS);
      } else if (uses > 0) {
        checkStep(operand, bound.plan());
        steps.add(bound);
      } else if (steps.isEmpty()) {
        anchors.add(bound);
        fields = SetOperations.unionAll(anchors, binding.ids).fields();
        id = fields.get(0).column().id();
      } else {
        throw new SqlException(ErrorCode.RECURSION_WITHOUT_ANCHOR, definition.name());
      }
    }
    if (steps.isEmpty()) {
      return QueryBinder.bind(union, scope);
    }
    BoundQuery anchor = SetOperations.unionAll(anchors, binding.ids);
    boolean distinct = distincts.get(distincts.size() - 1);
    LogicalPlan start =
        !distinct && distincts.get(0)
            ? LogicalAggregate.distinct(anchor.plan(), anchor.columns())
            : anchor.plan();
    BoundQuery step = SetOperations.unionAll(Lists.map(steps, this::stored), binding.ids);
    List<Field> output = freshFields();
    LogicalPlan plan =
        new LogicalRecursion(
            List.of(start, step.plan()),
            List.of(anchor.columns(), step.columns()),
            Lists.map(output, Field::column),
            id,
            distinct,
            binding.setting("cte_max_recursion_depth"));
    return new BoundQuery(plan, output);
  }

  /** The anchor alone decides the types, and later rows are stored into them as into a table. */
  private BoundQuery stored(BoundQuery step) {
    List<Field> items = new ArrayList<>();
    for (Field target : requireNonNull(fields)) {
      Field source = step.fields().get(items.size());
      String name =
          definition.columns().size() > items.size()
              ? definition.columns().get(items.size())
              : target.name();
      items.add(source.withValue(Functions.assign(source.value(), name, target.value().type())));
    }
    return BoundQuery.project(step.plan(), items, binding.ids);
  }

  private void checkStep(Query operand, LogicalPlan plan) {
    if (operand instanceof Query.Select select
        && (select.distinct() || select.limit() != null || !select.orderBy().isEmpty())) {
      throw SqlException.notSupported(
          "ORDER BY / LIMIT / SELECT DISTINCT in recursive query block of Common Table Expression");
    } else if (uses > 1) {
      throw new SqlException(ErrorCode.RECURSION_REFERENCE, definition.name());
    }
    checkPathToWorkTable(plan);
  }

  /** A round sees only the last round's rows, which is right only under filters and joins. */
  private boolean checkPathToWorkTable(LogicalPlan node) {
    if (node instanceof LogicalWorkTable table) {
      return table.id() == id;
    }
    for (int i = 0; i < node.inputs().size(); i++) {
      if (checkPathToWorkTable(node.inputs().get(i))) {
        if (node instanceof LogicalAggregate || node instanceof LogicalWindow) {
          throw new SqlException(ErrorCode.RECURSION_WITH_AGGREGATION, definition.name());
        } else if (i == 1
            && node instanceof LogicalJoin join
            && join.type() == JoinType.LEFT_OUTER) {
          throw new SqlException(ErrorCode.RECURSION_JOIN_ORDER, definition.name());
        } else if ((i == 1 && node instanceof LogicalApply)
            || node instanceof LogicalUnion
            || node instanceof LogicalLimit) {
          throw new SqlException(ErrorCode.RECURSION_REFERENCE, definition.name());
        }
        return true;
      }
    }
    return false;
  }

  /** A use of the table inside its own definition. */
  BoundQuery workTable() {
    if (fields == null) {
      boolean isUnion =
          definition.query() instanceof Query.SetOperation operation
              ? operation.operator() == Query.SetOperator.UNION
              : !(definition.query() instanceof Query.Select);
      throw new SqlException(
          isUnion ? ErrorCode.RECURSION_WITHOUT_ANCHOR : ErrorCode.RECURSION_WITHOUT_UNION,
          definition.name());
    }
    uses++;
    List<Field> columns = freshFields();
    return new BoundQuery(new LogicalWorkTable(id, Lists.map(columns, Field::column)), columns);
  }

  private List<Field> freshFields() {
    return Lists.map(
        requireNonNull(fields),
        field ->
            Field.computed(
                field.name(), binding.ids.create(field.name(), field.value().type(), true)));
  }
}
