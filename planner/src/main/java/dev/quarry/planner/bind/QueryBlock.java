package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that one SELECT or write can see, and what its expressions have asked for so far. */
final class QueryBlock {
  /** An operand that is used more than once is computed into a column if it is larger than this. */
  private static final int MAX_REPEATED_PARTS = 500;

  final Environment environment;
  final ExpressionBinder expressions;
  final Extensions beforeGrouping = new Extensions();
  final Extensions afterGrouping = new Extensions();
  final Guards guards = new Guards();
  final Map<AggregateCall, ColumnRef> aggregates = new LinkedHashMap<>();
  final List<Expression> groupKeys = new ArrayList<>();
  final Windows windows = new Windows(this);

  /** The placeholder for each GROUPING call, by the positions of its keys. */
  final Map<List<Integer>, ColumnRef> groupingCalls = new HashMap<>();

  /** Columns inside ANY_VALUE, which ONLY_FULL_GROUP_BY lets pass. */
  final Set<ColumnRef> anyValues = new HashSet<>();

  /** The columns of the FROM clause. */
  final List<Field> fields;

  SelectList selectList = SelectList.none();
  Clause clause;
  boolean insideAggregate;
  boolean rollup;

  /** Whether an alias stands inside an expression of ORDER BY. */
  boolean computesKeyFromAlias;

  QueryBlock(Environment environment, List<Field> fields, Clause clause) {
    this.environment = environment;
    this.fields = new ArrayList<>(fields);
    this.clause = clause;
    expressions = new ExpressionBinder(this);
  }

  ColumnIds ids() {
    return environment.binding().ids;
  }

  /** Where a subquery in the expression being bound must run. */
  Extensions extensions() {
    return clause.isAfterGrouping() && !insideAggregate ? afterGrouping : beforeGrouping;
  }

  boolean freesLiterals() {
    return environment.freesLiterals() && clause.freesLiterals();
  }

  /** An expression with the same value that is safe to write more than once. */
  Expression repeatable(Expression value) {
    if (value.size() <= MAX_REPEATED_PARTS && value.isDeterministic()) {
      return value;
    }
    return asColumn(value);
  }

  ColumnRef asColumn(Expression value) {
    ColumnRef column = ids().temporary(value);
    extensions().addValue(column, value);
    return column;
  }

  boolean isRolledUpMember(Expression value) {
    return rollup && value.type().kind().isEnumeration() && groupKeys.contains(value);
  }

  /** An ENUM or a SET that is a key of a rollup is shown and sorted as a string, as in MySQL. */
  Expression asShown(Expression value) {
    return isRolledUpMember(value)
        ? Functions.cast(value, Functions.unionType(List.of(value)))
        : value;
  }

  /** The field of a name that is read. */
  Field resolve(Expr.Name name) {
    return lookUp(name).read();
  }

  /** Looks a name up in this block, and then in those around it. */
  Field lookUp(Expr.Name name) {
    for (QueryBlock block = this; block != null; block = block.environment.outer()) {
      Field field = block.find(name, block != this);
      if (field != null) {
        if ((block != this || clause == Clause.HAVING) && block.windows.areReadBy(field.value())) {
          throw new SqlException(ErrorCode.WINDOW_ALIAS_MISPLACED, name);
        }
        Resolutions resolutions = environment.binding().resolutions;
        if (resolutions != null && block.fields.contains(field)) {
          resolutions.addColumn(name, field);
        }
        return field;
      }
    }
    if (name.table() != null && fields.isEmpty() && environment.outer() == null) {
      throw new SqlException(ErrorCode.UNKNOWN_TABLE, name.table(), clause.label);
    }
    throw new SqlException(ErrorCode.BAD_FIELD, name, clause.label);
  }

  private @Nullable Field find(Expr.Name name, boolean fromSubquery) {
    if (clause == Clause.HAVING && !insideAggregate) {
      return findForHaving(name, fromSubquery);
    }
    Field field = Field.find(fields, name, clause);
    if (field == null && name.column().equalsIgnoreCase(Field.ROW_ID)) {
      field =
          Field.find(
              fields.stream()
                  .filter(Field::isIntegerKey)
                  .map(key -> key.named(Field.ROW_ID))
                  .toList(),
              name,
              clause);
    }
    if (field != null) {
      return field;
    }
    return switch (clause) {
      case GROUP_BY, HAVING, QUALIFY -> selectList.find(name, this);
      case ORDER_BY -> {
        Field item = selectList.find(name, this);
        computesKeyFromAlias |= item != null;
        yield item;
      }
      case SELECT -> fromSubquery ? selectList.findFromItem(name, this) : null;
      case FROM, ON, WHERE, WINDOW, ASSIGNMENT -> null;
    };
  }

  /** HAVING sees group keys, then aliases, then selected columns, and no others. */
  private @Nullable Field findForHaving(Expr.Name name, boolean fromSubquery) {
    Field field = Field.find(fieldsAmong(groupKeys), name, clause);
    if (field == null) {
      field = selectList.find(name, this);
    }
    if (field == null) {
      // Within a subquery the name may be the argument of one of this block's aggregates.
      field = Field.find(fromSubquery ? fields : fieldsAmong(selectList.values()), name, clause);
    }
    return field;
  }

  private List<Field> fieldsAmong(List<Expression> values) {
    return Lists.filter(fields, field -> values.contains(field.value()));
  }

  /**
   * The column for an aggregate's result. An aggregate of nothing but an enclosing block's columns
   * belongs to that block.
   */
  ColumnRef aggregate(AggregateCall call) {
    Set<ColumnRef> read = Expressions.columnsOf(call.arguments());
    QueryBlock owner = this;
    while (owner != null && owner.fieldsAmong(List.copyOf(read)).isEmpty()) {
      owner = owner.environment.outer();
    }
    if (owner != null && owner != this && owner.insideAggregate && owner.clause.isAfterGrouping()) {
      throw new SqlException(ErrorCode.INVALID_GROUP_FUNCTION_USE);
    } else if (beforeGrouping.size() > 0 && takesAggregates()) {
      owner = this;
    } else if (owner == null || !owner.takesAggregates()) {
      // Then it belongs to the innermost block that can have one, and can see its arguments.
      QueryBlock inner = this;
      while (inner != owner && !inner.takesAggregates() && inner.environment.outer() != null) {
        inner = inner.environment.outer();
      }
      owner = inner;
    }
    if (!owner.takesAggregates()
        || (owner != this && !Collections.disjoint(read, beforeGrouping.output()))
        || !Collections.disjoint(read, owner.aggregates.values())) {
      throw new SqlException(ErrorCode.INVALID_GROUP_FUNCTION_USE);
    }
    return owner.aggregates.computeIfAbsent(call, ids()::resultOf);
  }

  private boolean takesAggregates() {
    return clause.isAfterGrouping() && !insideAggregate;
  }

  /** Filters a plan by a WHERE or ON condition. Its subqueries see only rows that pass the rest. */
  LogicalPlan filter(LogicalPlan input, @Nullable Expr condition) {
    if (condition == null) {
      return beforeGrouping.attachTo(input);
    }
    List<Expression> plain = new ArrayList<>();
    List<Expression> withSubqueries = new ArrayList<>();
    for (Expr term : conjuncts(condition, new ArrayList<>())) {
      int before = beforeGrouping.size();
      if (!expressions.subqueries.bindAsFilter(term)) {
        Expression bound = expressions.condition(term);
        if (clause == Clause.WHERE) {
          bound = ZeroDates.takenForNull(bound, fields);
        }
        (beforeGrouping.size() == before ? plain : withSubqueries)
            .addAll(Expressions.conjuncts(bound));
      }
    }
    return Plans.filter(beforeGrouping.attachTo(Plans.filter(input, plain)), withSubqueries);
  }

  private static List<Expr> conjuncts(Expr condition, List<Expr> found) {
    if (condition instanceof Expr.Operation operation && operation.name().equals("and")) {
      operation.arguments().forEach(term -> conjuncts(term, found));
    } else {
      found.add(condition);
    }
    return found;
  }
}
