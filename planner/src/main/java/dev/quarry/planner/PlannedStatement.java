package dev.quarry.planner;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.types.ResultColumn;
import java.util.List;
import java.util.Set;

/**
 * A statement that is ready to run.
 *
 * @param columns one for each output of the plan; empty for a write
 * @param relations the tables and views that the plan depends on
 * @param related the tables that it reaches only through foreign keys
 * @param written the tables whose rows it writes or locks exclusively
 * @param changed those of them that it writes itself, and not by a cascade
 * @param needs the privileges that it takes, which the session that planned it had
 * @param brief whether it is expected to be cheap, and has no effect outside the transaction, so
 *     that it may be tried without blocking
 * @param small whether it is expected to be cheap, and reads only points and short ranges of
 *     indexes. Such a plan is good for any parameter values
 * @param cacheable false if the plan holds the value of a variable or a session function
 * @param skipsRows whether it is a query whose last step is a LIMIT with an offset
 * @param freeLiterals the indexes of the parameters that stand for literals whose values nothing
 *     read. The plan is valid only while every other literal of the text stays the same
 */
public record PlannedStatement(
    PhysicalPlan plan,
    List<ResultColumn> columns,
    List<Relation> relations,
    List<Table> related,
    List<Table> written,
    List<Table> changed,
    List<Need> needs,
    boolean brief,
    boolean small,
    boolean cacheable,
    boolean skipsRows,
    Set<Integer> freeLiterals) {}
