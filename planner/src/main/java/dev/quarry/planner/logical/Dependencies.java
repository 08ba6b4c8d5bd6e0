package dev.quarry.planner.logical;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.SpecialForm;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functional dependencies among a plan's columns, from keys, equalities and grouping. */
public final class Dependencies {
  /** Rows that agree on {@code from}, taking NULLs as equal, agree on {@code to}. */
  private record Dependency(
      Collection<ColumnRef> from, Collection<ColumnRef> to, boolean survivesPadding) {
    Dependency(Collection<ColumnRef> from, Collection<ColumnRef> to) {
      this(from, to, false);
    }
  }

  /** The expression of a generated column, over the other columns of a scan. */
  public interface Formulas {
    Expression of(Column column, LogicalScan scan);
  }

  /** Null if only what holds exactly may be concluded. */
  private final @Nullable Formulas formulas;

  private final List<Dependency> known = new ArrayList<>();

  /** The columns in which the conditions met so far, on the way down, let no NULL through. */
  private final Set<ColumnRef> rejectingNull = new HashSet<>();

  public Dependencies(LogicalPlan plan) {
    this(plan, null);
  }

  private Dependencies(LogicalPlan plan, @Nullable Formulas formulas) {
    this.formulas = formulas;
    collect(plan);
  }

  /**
   * Those that ONLY_FULL_GROUP_BY accepts. It takes any expression for a function of its columns,
   * even where values that compare equal can give different results.
   */
  public static Dependencies asMySqlSees(LogicalPlan plan, Formulas formulas) {
    return new Dependencies(plan, formulas);
  }

  /** All columns that have one value wherever these have, these among them. */
  public Set<ColumnRef> determinedBy(Collection<ColumnRef> columns) {
    Set<ColumnRef> determined = new HashSet<>(columns);
    boolean grew = true;
    while (grew) {
      grew = false;
      for (Dependency dependency : known) {
        grew |= determined.containsAll(dependency.from) && determined.addAll(dependency.to);
      }
    }
    return determined;
  }

  private void collect(LogicalPlan plan) {
    if (plan instanceof LogicalScan scan) {
      addKeys(scan);
    } else if (plan instanceof LogicalJoin join) {
      addJoin(join);
    } else if (!plan.inputs().isEmpty()
        && !(plan instanceof LogicalUnion || plan instanceof LogicalRecursion)) {
      if (plan instanceof LogicalFilter filter) {
        filter.conditions().forEach(condition -> rejectingNull.addAll(Nulls.rejectedBy(condition)));
      } else if (!(plan instanceof LogicalProject)) {
        rejectingNull.clear();
      }
      collect(plan.inputs().get(0));
      if (plan instanceof LogicalFilter filter) {
        addEqualities(filter.conditions(), Plans.outputSet(filter));
      } else if (plan instanceof LogicalAggregate aggregate) {
        addGroups(aggregate);
      } else if (plan instanceof LogicalProject project) {
        project.definitions().forEach(this::addDefinition);
      }
    }
  }

  private void addKeys(LogicalScan scan) {
    for (int i = 0; formulas != null && i < scan.columns().size(); i++) {
      if (scan.columns().get(i).generation() != null) {
        known.add(
            new Dependency(
                formulas.of(scan.columns().get(i), scan).columns(), List.of(scan.output().get(i))));
      }
    }
    for (Index index : scan.table().indexes()) {
      List<ColumnRef> key = new ArrayList<>();
      for (IndexPart part : index.parts()) {
        ColumnRef column = scan.outputFor(part.column());
        if (column != null && (!column.nullable() || rejectingNull.contains(column))) {
          key.add(column);
        }
      }
      if (index.isUnique() && key.size() == index.parts().size()) {
        known.add(new Dependency(key, scan.output()));
      }
    }
  }

  private void addJoin(LogicalJoin join) {
    if (join.type() == JoinType.INNER) {
      join.conditions().forEach(condition -> rejectingNull.addAll(Nulls.rejectedBy(condition)));
    }
    collect(join.left());
    if (join.type() == JoinType.INNER) {
      collect(join.right());
      addEqualities(join.conditions(), Plans.outputSet(join));
    } else if (join.type() == JoinType.LEFT_OUTER) {
      addOuterSide(join);
    }
  }

  private void addOuterSide(LogicalJoin join) {
    Set<ColumnRef> right = Plans.outputSet(join.right());
    // A dependency survives if it can tell the padding rows from real ones.
    Set<ColumnRef> neverNull = new HashSet<>(right);
    neverNull.removeIf(ColumnRef::nullable);
    for (Dependency dependency : new Dependencies(join.right(), formulas).known) {
      if (dependency.survivesPadding || !Collections.disjoint(dependency.from, neverNull)) {
        known.add(new Dependency(dependency.from, dependency.to, true));
      }
    }
    // Left rows that agree on all that the condition reads find the same matches, or none.
    Set<ColumnRef> deciding = Expressions.columnsOf(join.conditions());
    deciding.removeAll(right);
    if (Lists.allMatch(join.conditions(), Expression::isDeterministic)
        && (formulas != null
            || Lists.allMatch(join.conditions(), Dependencies::respectsEquality))) {
      known.add(new Dependency(deciding, Restriction.fixedBy(join.conditions(), right)));
    }
  }

  /** A column that ANY_VALUE passes on is the same in its group's row, but not in the input's. */
  private void addGroups(LogicalAggregate aggregate) {
    List<ColumnRef> computed = new ArrayList<>(aggregate.results());
    computed.removeAll(aggregate.input().output());
    known.add(new Dependency(aggregate.keys(), computed));
  }

  private void addEqualities(List<Expression> conditions, Set<ColumnRef> row) {
    for (Expression condition : conditions) {
      if (Expressions.equatesColumns(condition)) {
        addBothWays(
            (ColumnRef) condition.arguments().get(0), (ColumnRef) condition.arguments().get(1));
      } else if (formulas != null
          && Expressions.isCall(condition, "=")
          && Restriction.withoutWidening(condition.arguments().get(0)) instanceof ColumnRef left
          && Restriction.withoutWidening(condition.arguments().get(1)) instanceof ColumnRef right) {
        addBothWays(left, right);
      }
    }
    known.add(new Dependency(List.of(), Restriction.fixedBy(conditions, row)));
  }

  private void addDefinition(ColumnRef column, Expression value) {
    if (value instanceof ColumnRef source) {
      addBothWays(column, source);
    } else if (value.isDeterministic() && (formulas != null || respectsEquality(value))) {
      known.add(new Dependency(value.columns(), List.of(column)));
    }
  }

  private void addBothWays(ColumnRef a, ColumnRef b) {
    known.add(new Dependency(List.of(a), List.of(b)));
    known.add(new Dependency(List.of(b), List.of(a)));
  }

  /**
   * Whether equal inputs give equal results. That is not so for every function of a string: under
   * most collations 'a' equals 'A', but their HEX differs.
   */
  public static boolean respectsEquality(Expression expression) {
    if (expression instanceof ColumnRef column) {
      return !column.type().kind().isString();
    }
    boolean compares =
        Expressions.isForm(expression, SpecialForm.Form.IN)
            || Expressions.isForm(expression, SpecialForm.Form.IS_NULL)
            || (expression instanceof FunctionCall call
                && Set.of("=", "<>", "<", "<=", ">", ">=", "<=>").contains(call.function().name()));
    return Lists.allMatch(
        expression.arguments(),
        part -> (compares && part instanceof ColumnRef) || respectsEquality(part));
  }
}
