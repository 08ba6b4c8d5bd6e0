package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.UserVariables;
import dev.quarry.kv.Isolation;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.choose.PhysicalPlanner;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.RowQuery;
import dev.quarry.planner.rewrite.Rewriter;
import dev.quarry.types.Lists;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds one statement, and gathers what its plan depends on. */
public final class Binding {
  /**
   * The parser bounds one text; this bounds it together with the views and CTEs that it inlines.
   */
  private static final int MAX_DEPTH = 2 * Parser.MAX_NESTING;

  /** Views and CTEs that each use the one before twice would otherwise grow without end. */
  private static final int MAX_TABLE_USES = 10_000;

  /** The order of more tables than this takes a while to choose. */
  private static final int FEW_TABLES = 6;

  final PlanningContext context;
  final Needs needs;
  final ColumnIds ids = new ColumnIds();
  final Set<View> viewsBeingBound = new LinkedHashSet<>();
  final CommonTables commonTables = new CommonTables(this);
  final SharedQueries sharedQueries = new SharedQueries();
  final Targets targets = new Targets();

  /** While the WHERE of a merged view is bound, gathers the tables of its subqueries. */
  @Nullable List<Source> subqueryTables;

  /** While ON DUPLICATE KEY UPDATE is bound, the fields that VALUES() reads. */
  List<Field> insertedRow = List.of();

  /** The user variables that stand for fields of LOAD DATA's file. */
  final Map<String, Expression> loadedVariables = new HashMap<>();

  /** Set while the query of a new view is bound. */
  @Nullable Resolutions resolutions;

  /** Whether only names and types are wanted, and the plan will not run. */
  boolean describing;

  final Searches searches = new Searches(this);

  boolean callsStoredFunction;

  private final Set<Table> related = new LinkedHashSet<>();
  private final Set<Relation> relations = new LinkedHashSet<>();
  private final Set<Table> written = new LinkedHashSet<>();
  private final Set<Table> changed = new LinkedHashSet<>();

  /** Where each was named. As in MySQL, a statement may do that only once. */
  private final Map<Table, TableName> temporaryTables = new HashMap<>();

  private final Set<Integer> freeLiterals = new HashSet<>();
  private final Map<String, SqlType> assignedVariables = new HashMap<>();
  private Locking readLocking = Locking.NONE;

  private @Nullable SqlException groupingError;
  private boolean ignoresErrors;
  private boolean cacheable = true;
  private boolean hasVolatileRowQuery;
  private String command = "SELECT";

  /** Set only while they are being inferred. */
  private @Nullable MarkerTypes markerTypes;

  private boolean skipsRows;
  private boolean definesTable;
  private int depth;
  private int tableUses;

  public Binding(PlanningContext context) {
    this.context = context;
    needs = new Needs(context);
  }

  public BoundStatement bind(Statement statement) {
    BoundStatement bound = finish(bindOnce(statement));
    // A variable that is read before its assignment has been seen must be read anew for each row.
    return assignedVariables.isEmpty() ? bound : finish(bindOnce(statement));
  }

  /** Binds a query whose columns are to be those of a new table. */
  public BoundStatement bindDefinition(Query query) {
    definesTable = true;
    return bind(query);
  }

  boolean definesTable() {
    return definesTable;
  }

  /** The columns of a query whose markers have no values yet. */
  public List<ResultColumn> describe(Query query) {
    describing = true;
    return bind(query).columns();
  }

  /** Whether a view's query is being bound for its names and types alone. */
  boolean describesView() {
    return resolutions != null || (describing && !viewsBeingBound.isEmpty());
  }

  /** Adds what belongs to the statement as a whole. */
  BoundStatement finish(BoundStatement bound) {
    // A view is checked only when it is read.
    if (groupingError != null && resolutions == null) {
      throw groupingError;
    }
    return new BoundStatement(
        withMatches(commonTables.around(bound.plan())),
        bound.output(),
        bound.columns(),
        bound.write());
  }

  private LogicalPlan withMatches(LogicalPlan plan) {
    return searches.isEmpty() ? plan : plan.rewrite(new MatchPlacement(ids)::apply);
  }

  private BoundStatement bindOnce(Statement statement) {
    ignoresErrors =
        (statement instanceof Dml.Insert insert && insert.ignore())
            || (statement instanceof Dml.Update update && update.ignore())
            || (statement instanceof Dml.Delete delete && delete.ignore());
    command =
        statement instanceof Query
            ? "SELECT"
            : statement instanceof Dml.Update
                ? "UPDATE"
                : statement instanceof Dml.Delete ? "DELETE" : "INSERT";
    Environment environment = Environment.of(this, context.database(), true);
    // As in InnoDB, a write locks what it reads, but under READ COMMITTED only a DELETE does.
    boolean locksReads =
        switch (context.isolation()) {
          case READ_COMMITTED -> statement instanceof Dml.Delete;
          case REPEATABLE_READ -> statement instanceof Dml;
          case SERIALIZABLE -> true;
        };
    readLocking = locksReads ? Locking.SHARED : Locking.NONE;
    if (statement instanceof Query query) {
      Query.Limit limit = query.outermostLimit();
      skipsRows = limit != null && limit.offset() != null;
      BoundQuery bound = QueryBinder.bind(query, environment);
      List<ResultColumn> columns = Lists.map(bound.fields(), Field::describe);
      return new BoundStatement(bound.plan(), bound.columns(), columns, UnaryOperator.identity());
    }
    if (statement instanceof Dml.Insert insert) {
      return InsertBinder.bind(insert, environment);
    }
    if (statement instanceof Dml.LoadData load) {
      return LoadBinder.bind(load, environment);
    }
    return statement instanceof Dml.Update update
        ? ChangeBinder.bind(update, environment)
        : ChangeBinder.bind((Dml.Delete) statement, environment);
  }

  /** See {@link MarkerTypes}. The markers have no values yet. */
  public List<SqlType> markerTypes(Statement statement, int count) {
    MarkerTypes inferred = new MarkerTypes(count);
    markerTypes = inferred;
    describing = true;
    bind(statement);
    return inferred.all();
  }

  Expression noteType(Expr written, Expression bound) {
    if (markerTypes != null) {
      markerTypes.note(written, bound.type());
    }
    return bound;
  }

  void expectType(Expr written, SqlType type) {
    if (markerTypes != null) {
      markerTypes.expect(written, type);
    }
  }

  public List<Need> needs() {
    return needs.all();
  }

  public ColumnIds ids() {
    return ids;
  }

  public List<Relation> relations() {
    return List.copyOf(relations);
  }

  public List<Table> written() {
    return List.copyOf(written);
  }

  public List<Table> changed() {
    return List.copyOf(changed);
  }

  public List<Table> related() {
    return List.copyOf(related);
  }

  /** Notes a table at the other end of a foreign key. */
  void useRelated(Table table, boolean writing) {
    related.add(table);
    if (writing) {
      written.add(table);
    }
  }

  /** As in MySQL, ONLY_FULL_GROUP_BY has its say only once all names have been found. */
  void failGrouping(SqlException error) {
    groupingError = groupingError == null ? error : groupingError;
  }

  /** Whether the statement is a write with IGNORE. */
  boolean ignoresErrors() {
    return ignoresErrors;
  }

  public boolean skipsRows() {
    return skipsRows;
  }

  /** Whether it may have effects that its plan does not show. */
  public boolean hasHiddenEffects() {
    return hasVolatileRowQuery || callsStoredFunction;
  }

  public boolean isCacheable() {
    return cacheable;
  }

  public Set<Integer> freeLiterals() {
    return Set.copyOf(freeLiterals);
  }

  /** How a table is read when the query does not say. */
  Locking readLocking() {
    return readLocking;
  }

  /** Notes a scan's locks, and fits them to the isolation level. */
  Locking lock(Table table, Locking wanted, boolean forUpdateStatement) {
    if (wanted.mode() == Locking.Mode.EXCLUSIVE && !table.isSystem()) {
      written.add(table);
    }
    if (wanted.mode() == Locking.Mode.NONE || context.isolation() != Isolation.READ_COMMITTED) {
      return wanted;
    }
    return new Locking(
        wanted.mode(),
        forUpdateStatement ? Locking.OnConflict.WAIT_IF_MATCHING : wanted.onConflict(),
        true);
  }

  /** The plan, with some of its scans locked in another way. */
  LogicalPlan lock(
      LogicalPlan plan, Collection<LogicalScan> scans, Locking wanted, boolean forUpdateStatement) {
    return plan.rewrite(
        node ->
            node instanceof LogicalScan scan && scans.contains(scan)
                ? scan.withLocking(lock(scan.table(), wanted, forUpdateStatement))
                : node);
  }

  /** The collation of string literals. A view means the same whichever connection reads it. */
  Collation textCollation() {
    return viewsBeingBound.isEmpty()
        ? context.connectionCollation()
        : requireNonNull(Iterables.getLast(viewsBeingBound)).declaration().collation();
  }

  Relation relation(TableName name, @Nullable String currentDatabase) {
    String database = name.databaseOr(currentDatabase);
    needs.toName(database, name.name(), depth == 0 ? command : "SELECT");
    Relation relation = context.systemTable(database, name.name());
    if (relation == null) {
      relation = context.schema().relation(database, name.name());
    }
    if (!viewsBeingBound.isEmpty() && relation instanceof Table table && table.isTemporary()) {
      relation = context.sharedSchema().relation(database, name.name());
    }
    if (relation == null) {
      if (viewsBeingBound.isEmpty()) {
        context.noteMissing(new SchemaName(database, name.name()));
      }
      throw context.schema().database(database) == null
          ? new SqlException(ErrorCode.BAD_DATABASE, database)
          : new SqlException(ErrorCode.NO_SUCH_TABLE, database, name.name());
    }
    if (relation instanceof Table table
        && table.isTemporary()
        && viewsBeingBound.isEmpty()
        && temporaryTables.computeIfAbsent(table, unused -> name) != name) {
      throw new SqlException(ErrorCode.TEMPORARY_TABLE_REOPENED, table.name());
    }
    relations.add(relation);
    if (resolutions != null && viewsBeingBound.isEmpty()) {
      resolutions.addRelation(name, relation);
    }
    return relation;
  }

  /** Notes a table that the statement writes, and what it names to do so. */
  void write(Table table, Source named, String verb) {
    written.add(table);
    targets.add(table, named, verb);
    changed.add(table);
  }

  /** Plans a query that a write runs for single rows. */
  RowQuery rowQuery(LogicalPlan plan, List<ColumnRef> output, List<ColumnRef> outer) {
    hasVolatileRowQuery |= !Plans.isDeterministic(plan);
    LogicalPlan rewritten = Rewriter.rewrite(withMatches(plan), Set.copyOf(output), ids, context);
    return new RowQuery(
        PhysicalPlanner.choose(rewritten, output, ids, context).plan(), List.copyOf(outer));
  }

  /** Notes that the plan holds something of the connection's state. */
  Expression fromSession(Expression value) {
    cacheable &= !value.anyMatch(Constant.class::isInstance);
    return value;
  }

  /** The parameter that takes a literal's place, or null if the engine offers none. */
  @Nullable Parameter free(Expr.Literal literal) {
    Parameter parameter = context.parameterForLiteral(literal.position());
    if (parameter != null) {
      freeLiterals.add(parameter.index());
    }
    return parameter;
  }

  /** A variable that the statement assigns keeps the type that it had, if it had a value. */
  Expression userVariable(String name) {
    if (loadedVariables.containsKey(name)) {
      return loadedVariables.get(name);
    }
    Expression value = fromSession(context.userVariable(name));
    SqlType assigned = assignedVariables.get(name);
    if (assigned == null) {
      return UserVariables.asRead(value);
    }
    return UserVariables.read(name, value.type().kind() == TypeKind.NULL ? assigned : value.type());
  }

  Expression assignVariable(String name, Expression value) {
    Expression assignment = UserVariables.assign(name, value);
    assignedVariables.merge(
        name, assignment.type(), (old, type) -> type.kind() == TypeKind.NULL ? old : type);
    cacheable = false;
    return assignment;
  }

  boolean assignsVariables() {
    return !assignedVariables.isEmpty();
  }

  /** The value of a numeric system variable. */
  long setting(String name) {
    Constant value = (Constant) fromSession(context.systemVariable(VariableScope.SESSION, name));
    return (Long) requireNonNull(value.value());
  }

  /**
   * The value of an expression that must be known before the statement runs, or null if it is not.
   */
  @Nullable Constant valueOf(Expression expression) {
    if (expression instanceof Parameter parameter) {
      cacheable = false;
      return context.valueOf(parameter);
    }
    if (describing && expression.equals(Constant.NULL)) {
      return Constant.of(1);
    }
    return ConstantFolder.fold(expression) instanceof Constant constant ? constant : null;
  }

  /** The expression with the values of its parameters, for a plan that is then not cached. */
  Expression withValues(Expression expression) {
    return expression.rewrite(
        part -> part instanceof Parameter ? requireNonNull(valueOf(part)) : part);
  }

  void countTableUse() {
    context.pace(tableUses >= FEW_TABLES);
    if (++tableUses > MAX_TABLE_USES) {
      throw new SqlException(ErrorCode.TOO_MANY_TABLES, MAX_TABLE_USES);
    }
  }

  void descend() {
    context.pace(false);
    if (++depth > MAX_DEPTH) {
      throw new SqlException(ErrorCode.NESTING_TOO_DEEP, MAX_DEPTH);
    }
  }

  boolean isInsideQuery() {
    return depth > 1;
  }

  void ascend() {
    depth--;
  }

  /** The bound plan with each view or common table that it repeats computed once, or null. */
  public @Nullable LogicalPlan withSharedQueries(LogicalPlan plan) {
    return context.isEnabled(Optimization.SHARED_QUERIES) && searches.isEmpty()
        ? sharedQueries.shareIn(plan)
        : null;
  }
}
