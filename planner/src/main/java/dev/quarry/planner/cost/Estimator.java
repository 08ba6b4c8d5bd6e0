package dev.quarry.planner.cost;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.statistics.ColumnStatistics;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalFile;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalLet;
import dev.quarry.planner.logical.LogicalLimit;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalRecursion;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.LogicalSingleRow;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalUnnest;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.LogicalWorkTable;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.types.Lists;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Estimates the rows of the logical plans of one statement, remembering each node's answer. */
public final class Estimator {
  /** A table that has not been analysed is planned as if it had at least this many rows. */
  private static final double UNANALYSED_ROWS = 100;

  /** Without statistics, a column is taken to be selective only if someone has indexed it. */
  private static final double ROWS_PER_INDEXED_VALUE = 10;

  private static final double VALUES_IF_NOT_INDEXED = 10;

  /** What a LIMIT whose number is a parameter is taken to be. */
  private static final double UNKNOWN_LIMIT = 20;

  /** What a recursion is taken to do. */
  private static final double ROUNDS = 10;

  /** Also the length of a JSON array. */
  private static final double ROWS_PER_ROUND = 10;

  private final PlanningContext context;
  private final IdentityHashMap<LogicalPlan, Estimate> known = new IdentityHashMap<>();

  private final Map<Integer, LogicalPlan> kept = new HashMap<>();

  public Estimator(PlanningContext context) {
    this.context = context;
  }

  /** Learns what fills the work tables that are defined at the top of a plan. */
  public void noteDefinitions(LogicalPlan plan) {
    for (LogicalPlan node = plan; node instanceof LogicalLet let; node = let.body()) {
      kept.put(let.id(), let);
    }
  }

  public double rows(LogicalPlan plan) {
    return estimate(plan).rows();
  }

  /** The share of a plan's rows that pass a condition. */
  public double share(LogicalPlan plan, Expression condition) {
    return new Selectivity(estimate(plan)).of(List.of(condition));
  }

  /** The share of a plan's rows that pass all the restrictions. */
  public double share(LogicalPlan plan, List<Restriction> restrictions) {
    return new Selectivity(estimate(plan)).ofRestrictions(restrictions);
  }

  /** The value of a LIMIT's count or offset. */
  public static double rowCount(Expression number) {
    return number instanceof Constant constant && constant.value() instanceof Long rows
        ? (double) rows
        : UNKNOWN_LIMIT;
  }

  private Estimate estimate(LogicalPlan plan) {
    Estimate estimate = known.get(plan);
    if (estimate == null) {
      estimate = compute(plan);
      known.put(plan, estimate);
    }
    return estimate;
  }

  private Estimate compute(LogicalPlan node) {
    if (node instanceof LogicalScan scan) {
      return scan(scan);
    }
    if (node instanceof LogicalValues values) {
      return opaque(node, values.tuples().size());
    }
    if (node instanceof LogicalFile file) {
      return opaque(node, file.file().rows());
    }
    if (node instanceof LogicalWorkTable table && kept.get(table.id()) instanceof LogicalLet let) {
      Estimate definition = estimate(let.definition());
      Map<ColumnRef, ColumnEstimate> columns = new HashMap<>();
      for (int i = 0; i < let.columns().size(); i++) {
        columns.put(
            table.output().get(i),
            ColumnEstimate.computed(definition.valuesOf(let.columns().get(i)).distinct()));
      }
      return Estimate.of(definition.rows(), columns);
    }
    if (node instanceof LogicalWorkTable || node instanceof LogicalUnnest) {
      return opaque(node, ROWS_PER_ROUND);
    }
    if (node instanceof LogicalRecursion) {
      return opaque(node, rows(node.inputs().get(0)) + ROUNDS * rows(node.inputs().get(1)));
    }
    if (node instanceof LogicalUnion union) {
      return union(union);
    }
    Estimate input = estimate(node.inputs().get(0));
    if (node instanceof LogicalFilter filter) {
      return filter(input, filter.conditions());
    }
    if (node instanceof LogicalProject project) {
      Map<ColumnRef, ColumnEstimate> columns = new HashMap<>();
      for (int i = 0; i < project.output().size(); i++) {
        Expression value = project.expressions().get(i);
        ColumnEstimate estimate = input.valuesOf(value);
        columns.put(
            project.output().get(i),
            value instanceof ColumnRef ? estimate : ColumnEstimate.computed(estimate.distinct()));
      }
      return new Estimate(input.rows(), columns);
    }
    if (node instanceof LogicalJoin join) {
      return new JoinEstimate(input, estimate(join.right())).of(join);
    }
    if (node instanceof LogicalAggregate aggregate) {
      return aggregate(input, aggregate);
    }
    if (node instanceof LogicalApply apply) {
      double perRow =
          switch (apply.type()) {
            case INNER, LEFT_OUTER -> rows(apply.right());
            case SEMI, ANTI -> 0.5;
            case MARK -> 1;
          };
      Estimate result = opaque(node, input.rows() * perRow);
      result.columns().putAll(input.columns());
      return result.withRows(result.rows());
    }
    if (node instanceof LogicalWindow window) {
      return window(input, window);
    }
    if (node instanceof LogicalLimit limit) {
      return input.withRows(Math.min(input.rows(), rowCount(limit.count())));
    }
    return node instanceof LogicalSingleRow ? input.withRows(1) : input;
  }

  /** Rows whose columns are taken to be all different. */
  private static Estimate opaque(LogicalPlan node, double rows) {
    Map<ColumnRef, ColumnEstimate> columns = new HashMap<>();
    node.output()
        .forEach(column -> columns.put(column, ColumnEstimate.computed(Math.max(1, rows))));
    return Estimate.of(rows, columns);
  }

  private Estimate scan(LogicalScan scan) {
    Table table = scan.table();
    TableStatistics statistics =
        table.isSystem() ? TableStatistics.EMPTY : context.statistics(table);
    double rows =
        Math.max(
            (double) statistics.rowCount(), statistics.columns().isEmpty() ? UNANALYSED_ROWS : 1);
    Map<ColumnRef, ColumnEstimate> columns = new HashMap<>();
    for (int i = 0; i < scan.columns().size(); i++) {
      Column column = scan.columns().get(i);
      ColumnStatistics analysed = statistics.column(column);
      double values =
          analysed == null ? guessDistinct(table, column, rows) : analysed.distinctCount();
      values = isUnique(table, column) ? rows : Math.max(1, Math.min(values, rows));
      ColumnEstimate.Source source = new ColumnEstimate.Source(scan.output().get(0), rows);
      columns.put(scan.output().get(i), new ColumnEstimate(values, values, analysed, source));
    }
    return new Estimate(rows, columns);
  }

  private static double guessDistinct(Table table, Column column, double rows) {
    boolean leadsIndex =
        Lists.anyMatch(
            table.ordinaryIndexes(), index -> index.parts().get(0).column().id() == column.id());
    return leadsIndex ? rows / ROWS_PER_INDEXED_VALUE : VALUES_IF_NOT_INDEXED;
  }

  private static boolean isUnique(Table table, Column column) {
    for (Index index : table.ordinaryIndexes()) {
      if (index.isUnique()
          && index.parts().size() == 1
          && index.parts().get(0).column().id() == column.id()) {
        return true;
      }
    }
    return false;
  }

  private static Estimate filter(Estimate input, List<Expression> conditions) {
    Selectivity selectivity = new Selectivity(input);
    Map<ColumnRef, ColumnEstimate> columns = new HashMap<>(input.columns());
    selectivity
        .perColumn(Restriction.among(conditions, columns.keySet()))
        .forEach(
            (column, share) ->
                columns.computeIfPresent(
                    column, (unused, old) -> old.withDomain(old.domain() * share)));
    return Estimate.of(input.rows() * selectivity.of(conditions), columns);
  }

  private static Estimate aggregate(Estimate input, LogicalAggregate aggregate) {
    List<ColumnEstimate> keys = Lists.map(aggregate.keys(), input::valuesOf);
    double groups = Math.min(input.rows(), Estimate.combinations(keys, ColumnEstimate::distinct));
    // The keys determine the results, so together they have no more combinations than the keys'
    // table has rows.
    ColumnEstimate result = new ColumnEstimate(groups, groups, null, ColumnEstimate.sourceOf(keys));
    Map<ColumnRef, ColumnEstimate> columns = new HashMap<>();
    for (ColumnRef column : aggregate.output()) {
      columns.put(column, input.columns().getOrDefault(column, result));
    }
    return Estimate.of(groups, columns);
  }

  /** The inputs of a union mostly draw on the same values, so a column has those of its richest. */
  private Estimate union(LogicalUnion union) {
    Map<ColumnRef, ColumnEstimate> columns = new HashMap<>();
    for (int column = 0; column < union.output().size(); column++) {
      double distinct = union.inputs().size();
      for (int input = 0; input < union.inputs().size(); input++) {
        distinct =
            Math.max(
                distinct,
                estimate(union.inputs().get(input))
                    .valuesOf(union.sources().get(input).get(column))
                    .distinct());
      }
      columns.put(union.output().get(column), ColumnEstimate.computed(distinct));
    }
    return Estimate.of(union.inputs().stream().mapToDouble(this::rows).sum(), columns);
  }

  /** A rank or a running value is taken to have as many values as a partition has rows. */
  private static Estimate window(Estimate input, LogicalWindow window) {
    double partitions =
        Estimate.combinations(
            window.window().partition().stream().map(input::valuesOf).toList(),
            ColumnEstimate::distinct);
    Map<ColumnRef, ColumnEstimate> columns = new HashMap<>(input.columns());
    window
        .results()
        .forEach(
            result ->
                columns.put(
                    result,
                    ColumnEstimate.computed(Math.max(1, input.rows() / Math.max(1, partitions)))));
    return Estimate.of(input.rows(), columns);
  }
}
