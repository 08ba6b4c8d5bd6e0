package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A query or a FROM clause: its plan, and the names of that plan's columns. */
record BoundQuery(LogicalPlan plan, List<Field> fields) {
  static final BoundQuery NO_TABLES = new BoundQuery(LogicalValues.ONE_ROW, List.of());

  List<ColumnRef> columns() {
    return Lists.map(fields, Field::column);
  }

  /** Computes the fields' values from a plan, each into a column of its own. */
  static BoundQuery project(LogicalPlan input, List<Field> items, ColumnIds ids) {
    Set<ColumnRef> unused = Plans.outputSet(input);
    List<Field> fields = new ArrayList<>();
    for (Field item : items) {
      boolean passedOn = item.value() instanceof ColumnRef column && unused.remove(column);
      fields.add(passedOn ? item : item.withValue(ids.create(item.name(), item.value())));
    }
    List<Expression> values = Lists.map(items, Field::value);
    return new BoundQuery(
        new LogicalProject(input, values, Lists.map(fields, Field::column)), fields);
  }

  /** Adds a column for each field whose value is an expression, and keeps all that there are. */
  BoundQuery withColumnsForFields(ColumnIds ids) {
    Map<ColumnRef, Expression> computed = new LinkedHashMap<>();
    List<Field> plain = new ArrayList<>();
    for (Field field : fields) {
      if (field.value() instanceof ColumnRef) {
        plain.add(field);
      } else {
        ColumnRef column = ids.create(field.name(), field.value());
        computed.put(column, field.value());
        plain.add(field.withValue(column));
      }
    }
    return new BoundQuery(Plans.extend(plan, computed), plain);
  }

  /**
   * An id for the work table that keeps its rows. It is negative, and so not that of a recursion.
   */
  int workTableId() {
    return ~columns().get(0).id();
  }
}
