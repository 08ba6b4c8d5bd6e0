package dev.quarry.planner.bind;

import com.google.common.base.Equivalence;
import com.google.common.collect.Sets;
import dev.quarry.planner.logical.LogicalLet;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalWorkTable;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Binds the uses of a statement's common table expressions. Each use gets a plan of its own, which
 * the optimiser can fit to it, unless two such plans could give different rows.
 */
final class CommonTables {
  private final Binding binding;
  private final Set<Environment.CommonTable> used = Sets.newIdentityHashSet();
  private final IdentityHashMap<Environment.CommonTable, BoundQuery> kept = new IdentityHashMap<>();

  /** Those that are computed once, each before those that read it. */
  private final List<BoundQuery> definitions = new ArrayList<>();

  CommonTables(Binding binding) {
    this.binding = binding;
  }

  BoundQuery use(Environment.CommonTable table) {
    if (table.self() != null) {
      return table.self().workTable();
    }
    BoundQuery rows = kept.get(table);
    if (rows == null) {
      rows =
          table.definition().recursive()
              ? RecursionBinder.bind(table)
              : QueryBinder.bindTable(table.definition().query(), table.environment());
      if (Plans.isDeterministic(rows.plan())) {
        binding.sharedQueries.add(Equivalence.identity().wrap(table), rows);
        return rows;
      } else if (!Plans.outerColumns(rows.plan()).isEmpty()) {
        if (!used.add(table)) {
          throw SqlException.notSupported(
              "two uses of a common table expression that reads an outer row and is not deterministic");
        }
        return rows;
      }
      kept.put(table, rows);
      definitions.add(rows);
    }
    List<Field> fields =
        Lists.map(
            rows.fields(),
            field -> field.withValue(binding.ids.create(field.name(), field.value())));
    return new BoundQuery(
        new LogicalWorkTable(rows.workTableId(), Lists.map(fields, Field::column)), fields);
  }

  /** The statement's plan, preceded by the definitions that it needs. */
  LogicalPlan around(LogicalPlan statement) {
    LogicalPlan plan = statement;
    while (!definitions.isEmpty()) {
      BoundQuery last = definitions.remove(definitions.size() - 1);
      plan = new LogicalLet(plan, last.plan(), last.columns(), last.workTableId());
    }
    return plan;
  }
}
