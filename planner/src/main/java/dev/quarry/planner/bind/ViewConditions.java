package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.RowQuery;
import dev.quarry.planner.physical.ViewRules;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Restates the conditions of a merged view as queries that test one row of a table beneath it. */
final class ViewConditions {
  private final Source view;
  private final Source written;
  private final Binding binding;
  private final boolean readsOtherTables;

  /**
   * @param readsOtherTables whether the write has a row of the view's other tables. An INSERT has
   *     none, and as in MySQL sees their columns' defaults
   */
  ViewConditions(Source view, Source written, boolean readsOtherTables, Binding binding) {
    this.view = view;
    this.written = written;
    this.readsOtherTables = readsOtherTables;
    this.binding = binding;
  }

  /** Null if the write goes through no view. */
  @Nullable ViewRules rules(boolean replaces) {
    if (!(view.relation() instanceof View definition)) {
      return null;
    }
    return new ViewRules(
        definition, hasCheckOption(view) ? query(false) : null, replaces ? query(true) : null);
  }

  /** The columns that the write must give to its check, after the written row's. */
  List<ColumnRef> otherColumns() {
    return hasCheckOption(view)
        ? others().stream().flatMap(leaf -> leaf.rows().plan().output().stream()).toList()
        : List.of();
  }

  private List<Source> others() {
    return Lists.filter(view.leaves(), leaf -> leaf != written);
  }

  private static boolean hasCheckOption(Source source) {
    return source.merged() != null
        && (checkOptionOf(source) != View.CheckOption.NONE
            || Lists.anyMatch(source.merged().parts(), ViewConditions::hasCheckOption));
  }

  private static View.CheckOption checkOptionOf(Source merged) {
    return ((View) requireNonNull(merged.relation())).checkOption();
  }

  private RowQuery query(boolean allConditions) {
    List<ColumnRef> outer = new ArrayList<>();
    IdentityHashMap<LogicalPlan, LogicalPlan> rows = new IdentityHashMap<>();
    for (Source leaf : Plans.concat(List.of(written), others())) {
      List<ColumnRef> columns = leaf.rows().plan().output();
      List<Expression> values = new ArrayList<>();
      for (ColumnRef column : columns) {
        Column stored = leaf.isTable() ? leaf.scan().columns().get(values.size()) : null;
        if (stored != null && leaf != written && !readsOtherTables) {
          values.add(plainDefault(stored, leaf.scan().table()));
          continue;
        }
        // An id that has yet to be generated counts as zero.
        boolean isId = stored != null && stored.autoIncrement();
        ColumnRef given =
            binding.ids.create(column.name(), column.type(), isId || column.nullable());
        outer.add(given);
        values.add(isId ? Expressions.orZero(given) : given);
      }
      rows.put(leaf.rows().plan(), new LogicalProject(LogicalValues.ONE_ROW, values, columns));
    }
    LogicalPlan passing = restate(view, allConditions, rows);
    return binding.rowQuery(passing, List.of(), outer);
  }

  private Expression plainDefault(Column column, Table table) {
    return column.hasExpressionDefault() || (column.defaultSql() == null && !column.nullable())
        ? Constant.zero(column.type())
        : new TargetBinder(table, binding).defaultOf(column, List.of());
  }

  /** A source's plan over the given rows, without the conditions that no check option covers. */
  private static LogicalPlan restate(
      Source source, boolean cascaded, IdentityHashMap<LogicalPlan, LogicalPlan> replacements) {
    Source.Merged inside = source.merged();
    if (inside != null) {
      View.CheckOption option = checkOptionOf(source);
      LogicalPlan unfiltered = null;
      for (Source part : inside.parts()) {
        LogicalPlan rows =
            restate(part, cascaded || option == View.CheckOption.CASCADED, replacements);
        replacements.put(part.rows().plan(), rows);

        unfiltered =
            unfiltered == null
                ? rows
                : new LogicalApply(unfiltered, rows, JoinType.INNER, null, null);
      }
      if (!cascaded && option == View.CheckOption.NONE) {
        replacements.put(inside.filtered(), requireNonNull(unfiltered));
      }
    }
    return replaced(source.rows().plan(), replacements);
  }

  private static LogicalPlan replaced(
      LogicalPlan plan, IdentityHashMap<LogicalPlan, LogicalPlan> replacements) {
    LogicalPlan replacement = replacements.get(plan);
    return replacement != null
        ? replacement
        : plan.mapInputs(input -> replaced(input, replacements));
  }
}
