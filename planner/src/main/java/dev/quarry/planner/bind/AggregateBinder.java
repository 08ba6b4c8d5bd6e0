package dev.quarry.planner.bind;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.expression.aggregate.Concatenation;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.Query;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Binds the aggregate calls of one block. */
final class AggregateBinder {
  private static final Map<String, String> SYNONYMS =
      Map.of("std", "stddev_pop", "stddev", "stddev_pop", "variance", "var_pop");

  private final QueryBlock block;

  AggregateBinder(QueryBlock block) {
    this.block = block;
  }

  /** The column that holds the call's result for each group. */
  Expression bind(Expr written) {
    boolean wasInside = block.insideAggregate;
    block.insideAggregate = true;
    AggregateCall call =
        block.guards.suspended(
            () ->
                written instanceof Expr.GroupConcat concat
                    ? groupConcat(concat)
                    : call((Expr.Aggregate) written));
    block.insideAggregate = wasInside;
    return block.aggregate(call);
  }

  /** MEDIAN or PERCENTILE_CONT. */
  private AggregateCall percentile(List<Expr> written) {
    AggregateFunction function = AggregateFunction.PERCENTILE_CONT;
    Constant fraction =
        written.size() == 1
            ? new Constant(0.5, SqlType.DOUBLE)
            : block.environment.binding().valueOf(block.expressions.bind(written.get(1)));
    fraction =
        fraction == null
            ? null
            : block.environment.binding().valueOf(function.convert(fraction, 1));
    if (fraction == null || !(fraction.value() instanceof Double share) || share < 0 || share > 1) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "percentile_cont");
    }
    Expression value = block.expressions.bind(written.get(0));
    if (value.type().kind().isTemporal()) {
      throw SqlException.notSupported("a percentile of dates or times");
    }
    return new AggregateCall(function, List.of(function.convert(value, 0), fraction), false);
  }

  AggregateCall call(Expr.Aggregate written) {
    if (written.name().equals("median") || written.name().equals("percentile_cont")) {
      return percentile(written.arguments());
    }
    AggregateFunction function =
        AggregateFunction.valueOf(
            SYNONYMS.getOrDefault(written.name(), written.name()).toUpperCase(Locale.ROOT));
    boolean distinct =
        written.distinct()
            && function != AggregateFunction.MIN
            && function != AggregateFunction.MAX;
    List<Expression> arguments = new ArrayList<>();
    for (Expr argument : written.arguments()) {
      Expression value = block.expressions.bind(argument);
      arguments.add(function.convert(distinct ? Functions.settle(value) : value, arguments.size()));
    }
    return new AggregateCall(function, arguments, distinct);
  }

  private AggregateCall groupConcat(Expr.GroupConcat written) {
    List<Expression> parts =
        written.values().stream().map(block.expressions::bind).map(Functions::settle).toList();
    List<Expression> arguments = new ArrayList<>(List.of(Functions.call("concat", parts)));
    if (written.distinct()) {
      arguments.addAll(parts);
    }
    for (Query.Order key : written.orderBy()) {
      int position = SelectList.position(key.expression(), parts.size(), Clause.ORDER_BY);
      arguments.add(
          position >= 0
              ? parts.get(position)
              : Functions.settle(block.expressions.bind(key.expression())));
    }
    Concatenation how =
        new Concatenation(
            written.distinct() ? parts.size() : 0,
            Lists.map(written.orderBy(), Query.Order::descending),
            written.separator().value(),
            block.environment.binding().setting("group_concat_max_len"));
    return new AggregateCall(AggregateFunction.GROUP_CONCAT, arguments, false, how);
  }

  /** GROUPING: a placeholder that the rollup fills in. */
  Expression grouping(List<Expr> written) {
    if (Lists.anyMatch(
        written,
        argument ->
            argument instanceof Expr.Literal literal && literal.kind() == LiteralKind.INTEGER)) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "GROUPING function");
    } else if (block.rollup && block.clause == Clause.GROUP_BY) {
      throw new SqlException(ErrorCode.WRONG_GROUP_FIELD, "GROUPING function");
    } else if (!block.rollup || !block.clause.isAfterGrouping() || block.insideAggregate) {
      throw new SqlException(ErrorCode.INVALID_GROUP_FUNCTION_USE);
    }
    List<Integer> keys = new ArrayList<>();
    for (Expr argument : written) {
      Expression value = block.expressions.bind(argument);
      int key =
          Math.max(
              block.groupKeys.indexOf(value), block.groupKeys.indexOf(Functions.settle(value)));
      if (key < 0) {
        throw new SqlException(ErrorCode.FIELD_NOT_IN_GROUPING, keys.size() + 1);
      }
      keys.add(key);
    }
    return block.groupingCalls.computeIfAbsent(
        keys, unused -> block.ids().temporary("grouping", SqlType.BIGINT, false));
  }
}
