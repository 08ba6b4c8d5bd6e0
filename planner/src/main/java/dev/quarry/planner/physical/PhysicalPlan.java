package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * An immutable tree of operators, shared by all executions of a statement. It says what to run; the
 * executor decides on how many threads.
 *
 * <p>Expressions name their input's columns by id. A column that the input does not have belongs to
 * the current left row of an enclosing {@link Apply}.
 */
public sealed interface PhysicalPlan
    permits TableScan,
        TextSearch,
        SystemScan,
        Values,
        LoadFile,
        FileRead,
        Pushdown,
        Calc,
        HashAgg,
        StreamAgg,
        LooseScan,
        HashJoin,
        Apply,
        Sort,
        TopN,
        Limit,
        SingleRow,
        UnionAll,
        Unnest,
        Window,
        Recursion,
        Let,
        WorkTableScan,
        Insert,
        Update,
        Delete {
  List<ColumnRef> output();

  List<PhysicalPlan> inputs();

  /** The estimated number of rows that one run returns. */
  double rows();
}
