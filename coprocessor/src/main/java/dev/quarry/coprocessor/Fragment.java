package dev.quarry.coprocessor;

import dev.quarry.coprocessor.scan.ScanSpec;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.aggregate.AggregateCall;
import java.util.List;

/** The part of a plan that runs beside the data, as plain data. Each step feeds the next. */
public record Fragment(ScanSpec scan, List<Step> steps) {
  /** One operator. It runs separately on each share of the rows. */
  public sealed interface Step {
    List<ColumnRef> output(List<ColumnRef> input);
  }

  /** Keeps the rows that meet all conditions, and computes columns from them. */
  public record CalcStep(
      List<Expression> conditions, List<Expression> projections, List<ColumnRef> columns)
      implements Step {
    @Override
    public List<ColumnRef> output(List<ColumnRef> input) {
      return columns;
    }
  }

  /** Turns rows into the partial states of their groups. */
  public record AggregateStep(
      List<Expression> groupByItems, List<AggregateCall> aggFuncs, List<ColumnRef> columns)
      implements Step {
    @Override
    public List<ColumnRef> output(List<ColumnRef> input) {
      return columns;
    }
  }

  /** Returns the first {@code offset + count} rows by the keys, or with no keys as they come. */
  public record FirstRowsStep(List<SortKey> keys, Expression offset, Expression count)
      implements Step {
    @Override
    public List<ColumnRef> output(List<ColumnRef> input) {
      return input;
    }
  }

  public List<ColumnRef> output() {
    List<ColumnRef> columns = scan.output();
    for (Step step : steps) {
      columns = step.output(columns);
    }
    return columns;
  }
}
