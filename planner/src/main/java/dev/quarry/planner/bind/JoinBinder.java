package dev.quarry.planner.bind;

import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Binds one join. A right join becomes a left one with its sides exchanged. */
final class JoinBinder {
  private final TableReference.Joined join;
  private final Environment environment;
  private final JoinType type;

  JoinBinder(TableReference.Joined join, Environment environment) {
    this.join = join;
    this.environment = environment;
    type = join.kind() == TableReference.Kind.INNER ? JoinType.INNER : JoinType.LEFT_OUTER;
  }

  BoundQuery bind(BoundQuery left, BoundQuery right) {
    boolean exchanged = join.kind() == TableReference.Kind.RIGHT;
    BoundQuery kept = exchanged ? right : left;
    BoundQuery other = exchanged ? left : right;
    if (join.natural() || !join.using().isEmpty()) {
      return onCommonColumns(kept, other);
    }
    List<Field> padded = padded(other.fields());
    List<Field> fields =
        exchanged ? Plans.concat(padded, kept.fields()) : Plans.concat(kept.fields(), padded);
    QueryBlock block =
        new QueryBlock(environment, Plans.concat(left.fields(), right.fields()), Clause.ON);
    if (type == JoinType.INNER) {
      return new BoundQuery(block.filter(joinOf(kept, other, List.of()), join.on()), fields);
    }
    LogicalPlan matches = block.filter(other.plan(), join.on());
    if (matches instanceof LogicalFilter filter && filter.input() == other.plan()) {
      return new BoundQuery(joinOf(kept, other, filter.conditions()), fields);
    }
    // A subquery in the condition may read both sides, so it runs for each pair.
    return new BoundQuery(new LogicalApply(kept.plan(), matches, type, null, null), fields);
  }

  private LogicalPlan joinOf(BoundQuery kept, BoundQuery other, List<Expression> conditions) {
    boolean lateral = Plans.dependsOn(other.plan(), Plans.outputSet(kept.plan()));
    return lateral
        ? new LogicalApply(kept.plan(), Plans.filter(other.plan(), conditions), type, null, null)
        : new LogicalJoin(kept.plan(), other.plan(), type, conditions, null);
  }

  private List<Field> padded(List<Field> fields) {
    return type == JoinType.INNER
        ? fields
        : Lists.map(fields, field -> field.withValue(field.column().asNullable()));
  }

  /** USING and NATURAL: each common column comes first, once, with the kept side's value. */
  private BoundQuery onCommonColumns(BoundQuery kept, BoundQuery other) {
    Set<String> common = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : join.using()) {
      require(kept, name);
      common.add(name);
    }
    if (join.natural()) {
      other.fields().stream()
          .filter(field -> field.isIn(null, null) && find(kept, field.name()) != null)
          .forEach(field -> common.add(field.name()));
    }
    Predicate<Field> isCommon = field -> field.isIn(null, null) && common.contains(field.name());
    List<Field> fields = new ArrayList<>();
    List<Expression> conditions = new ArrayList<>();
    List<Expr> equalities = new ArrayList<>();
    for (Field field : kept.fields()) {
      if (isCommon.test(field)) {
        Field match = require(other, field.name());
        conditions.add(Functions.call("=", field.read().value(), match.read().value()));
        equalities.add(new Expr.Operation("=", field.qualifiedName(), match.qualifiedName()));
        // A star shows even an invisible column that USING names.
        fields.add(
            (join.natural() ? field : field.labelled(field.name()))
                .withReach(Field.Reach.UNQUALIFIED));
      }
    }
    Resolutions resolutions = environment.binding().resolutions;
    if (resolutions != null) {
      resolutions.addCondition(join, equalities);
    }
    for (Field field : Plans.concat(kept.fields(), padded(other.fields()))) {
      if (!isCommon.test(field)) {
        fields.add(field);
      } else if (field.reach() == Field.Reach.ANY) {
        fields.add(field.withReach(Field.Reach.QUALIFIED));
      }
    }
    return new BoundQuery(joinOf(kept, other, conditions), fields);
  }

  private static @Nullable Field find(BoundQuery side, String name) {
    return Field.find(side.fields(), new Expr.Name(null, null, name), Clause.FROM);
  }

  private static Field require(BoundQuery side, String name) {
    Field field = find(side, name);
    if (field == null) {
      throw new SqlException(ErrorCode.BAD_FIELD, name, Clause.FROM.label);
    }
    return field;
  }
}
