package dev.quarry.planner;

import dev.quarry.catalog.schema.Table;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;
import dev.quarry.planner.bind.Binding;
import dev.quarry.planner.bind.BoundStatement;
import dev.quarry.planner.bind.Definitions;
import dev.quarry.planner.choose.Candidate;
import dev.quarry.planner.choose.PhysicalPlanner;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.rewrite.Rewriter;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import java.util.List;
import java.util.Set;

/** Plans a statement in three steps: bind its names, rewrite by rule, choose by cost. */
public final class Planner {
  private Planner() {}

  /** Plans a {@link Query} or a {@link Dml} statement. */
  public static PlannedStatement plan(Statement statement, PlanningContext context) {
    Binding binding = new Binding(context);
    return plan(binding.bind(statement), binding, context);
  }

  /**
   * Plans the query of CREATE TABLE ... SELECT, for the columns that it defines and not to run it.
   */
  public static PlannedStatement planDefinition(Query query, PlanningContext context) {
    Binding binding = new Binding(context);
    return plan(binding.bindDefinition(query), binding, context);
  }

  /** Plans an INSERT into a table that is being created. */
  public static PlannedStatement planFill(Table table, Dml.Insert insert, PlanningContext context) {
    Binding binding = new Binding(context);
    return plan(Definitions.fill(table, insert, binding), binding, context);
  }

  private static PlannedStatement plan(
      BoundStatement bound, Binding binding, PlanningContext context) {
    LogicalPlan rewritten =
        Rewriter.rewrite(bound.plan(), Set.copyOf(bound.output()), binding.ids(), context);
    Candidate chosen = PhysicalPlanner.choose(rewritten, bound.output(), binding.ids(), context);
    LogicalPlan shared = binding.withSharedQueries(bound.plan());
    if (shared != null) {
      shared = Rewriter.rewrite(shared, Set.copyOf(bound.output()), binding.ids(), context);
      chosen =
          chosen.orCheaper(PhysicalPlanner.choose(shared, bound.output(), binding.ids(), context));
    }
    boolean brief =
        chosen.isBrief() && Plans.isDeterministic(rewritten) && !binding.hasHiddenEffects();
    return new PlannedStatement(
        bound.write().apply(chosen.plan()),
        bound.columns(),
        binding.relations(),
        binding.related(),
        binding.written(),
        binding.changed(),
        binding.needs(),
        brief,
        chosen.isSmall(),
        binding.isCacheable(),
        binding.skipsRows(),
        binding.freeLiterals());
  }

  /** The columns of a query's result, found by binding alone. */
  public static List<ResultColumn> describe(Query query, PlanningContext context) {
    return new Binding(context).describe(query);
  }

  /** The types that suit the markers of a query or a write. */
  public static List<SqlType> markerTypes(Statement statement, int count, PlanningContext context) {
    return new Binding(context).markerTypes(statement, count);
  }
}
