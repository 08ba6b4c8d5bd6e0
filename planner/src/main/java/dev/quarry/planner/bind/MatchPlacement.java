package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.expression.typing.Functions;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalRecursion;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.Match;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Search;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes each {@link Match} a column of its table's scan, which is passed up to where it is read.
 */
final class MatchPlacement {
  private final ColumnIds ids;

  /** A plan that gives a search's relevance. */
  private record Scored(LogicalPlan plan, ColumnRef score) {}

  MatchPlacement(ColumnIds ids) {
    this.ids = ids;
  }

  LogicalPlan apply(LogicalPlan node) {
    Set<Expression> calls = new LinkedHashSet<>();
    node.reads()
        .forEach(
            read ->
                read.anyMatch(
                    part -> {
                      if (Match.searchOf(part) != null) {
                        calls.add(part);
                      }
                      return false;
                    }));
    LogicalPlan result = node;
    for (Expression call : calls) {
      Scored scored =
          inInput(result, call.arguments().get(0), requireNonNull(Match.searchOf(call)));
      // A row that an outer join has made up has no relevance.
      Expression value =
          scored.score.nullable()
              ? Functions.call("coalesce", scored.score, Constant.zero(SqlType.DOUBLE))
              : scored.score;
      result =
          scored.plan.mapExpressions(
              each -> each.rewrite(part -> part.equals(call) ? value : part));
    }
    return result;
  }

  /** The node, with the score in the output of that input which has the column. */
  private Scored inInput(LogicalPlan node, Expression text, Search search) {
    List<LogicalPlan> inputs = new ArrayList<>(node.inputs());
    for (int i = 0; i < inputs.size(); i++) {
      // PAD_CHAR_TO_FULL_LENGTH puts a function around the column.
      ColumnRef column = Iterables.getFirst(text.columns(), null);
      if (column != null && inputs.get(i).output().contains(column)) {
        Scored below = inOutput(inputs.get(i), column, search);
        inputs.set(i, below.plan);
        List<ColumnRef> output = below.plan.output();
        return new Scored(node.withInputs(inputs), output.get(output.indexOf(below.score)));
      }
    }
    throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "MATCH");
  }

  private Scored inOutput(LogicalPlan node, ColumnRef text, Search search) {
    if (node instanceof LogicalScan scan) {
      ColumnRef known =
          scan.searches().entrySet().stream()
              .filter(each -> each.getValue().equals(search))
              .map(Map.Entry::getKey)
              .findAny()
              .orElse(null);
      ColumnRef score = known != null ? known : ids.create("relevance", SqlType.DOUBLE, false);
      return new Scored(known != null ? scan : scan.withSearch(score, search), score);
    }
    if (node instanceof LogicalUnion
        || node.inputs().isEmpty()
        || node instanceof LogicalRecursion) {
      throw new SqlException(ErrorCode.TABLE_WITHOUT_FULL_TEXT);
    }
    Scored below =
        inInput(
            node,
            node instanceof LogicalProject project
                ? project.expressions().get(project.output().indexOf(text))
                : text,
            search);
    List<ColumnRef> score = List.of(below.score);
    if (below.plan.output().contains(below.score)) {
      return below;
    } else if (below.plan instanceof LogicalProject project) {
      return new Scored(
          new LogicalProject(
              project.input(),
              Plans.concat(project.expressions(), score),
              Plans.concat(project.output(), score)),
          below.score);
    }
    LogicalAggregate groups = (LogicalAggregate) below.plan;
    AggregateCall any = new AggregateCall(AggregateFunction.ANY_VALUE, List.of(below.score), false);
    ColumnRef result = groups.keys().isEmpty() ? below.score.asNullable() : below.score;
    return new Scored(
        new LogicalAggregate(
            groups.input(),
            groups.keys(),
            Plans.concat(groups.calls(), List.of(any)),
            Plans.concat(groups.results(), List.of(result))),
        result);
  }
}
