package dev.quarry.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.accounts.AccessStatements;
import dev.quarry.engine.program.ConditionStatements;
import dev.quarry.engine.system.ShowQueries;
import dev.quarry.engine.system.TextRows;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.expression.Conditions;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Warning;
import dev.quarry.kv.WouldBlock;
import dev.quarry.operators.RowLimit;
import dev.quarry.parser.ParsedStatement;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Dcl;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Diagnostics;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.ProgramDdl;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Show;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlannedStatement;
import dev.quarry.planner.Planner;
import dev.quarry.planner.SafeUpdates;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.types.Lists;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Parameters;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends each kind of statement to what carries it out, with a plan from the cache if it has one.
 */
final class Statements {
  /** Longer text is not planned on a thread that others are waiting for. */
  private static final int MAX_SHORT_PLANNED_TEXT = 4 << 10;

  private final SessionState session;
  private final Execution execution;
  private final ControlStatements control;
  private final SchemaStatements schemaStatements;

  Statements(SessionState session, Execution execution) {
    this.session = session;
    this.execution = execution;
    control = new ControlStatements(session, execution);
    schemaStatements = new SchemaStatements(session, execution);
  }

  /** Starts a statement on a plan that is already there. Returns false if there is none. */
  boolean runCached(StatementPlans plans, Arguments arguments, @Nullable String database) {
    plans.useIn(execution);
    PlanCache.Key key = plans.key(session.schema().version(), database, session);
    if (plans.needsValues() || hasSelectLimit() || wantsSafeUpdates()) {
      return false;
    }
    StatementPlans.Variant variant = plans.find(arguments);
    if (variant == null) {
      CachedPlan shared = plans.areShared() ? session.engine.planCache.find(key, arguments) : null;
      if (shared == null) {
        return false;
      }
      variant = new StatementPlans.Variant(shared, execution.operatorsFor(shared.planned().plan()));
      plans.add(variant);
    }
    variant.authorize(session.identity);
    PlannedStatement planned = variant.plan.planned();
    if (!planned.brief()) {
      session.requireBlocking();
    }
    if (!planned.columns().isEmpty()) {
      startTimeLimit(0);
    }
    return execution.start(planned, variant.root, arguments.parameters(), plans);
  }

  /** As {@link #run}, for a statement of so many bytes that the client has sent. */
  void runParsed(
      ParsedStatement parsed,
      int length,
      @Nullable StatementPlans plans,
      Arguments arguments,
      @Nullable String database) {
    Statement statement = parsed.statement();
    if (length > MAX_SHORT_PLANNED_TEXT && !(statement instanceof Control)) {
      session.requireBlocking();
    }
    if (statement instanceof Query || statement instanceof Invocation.CountedSelect) {
      startTimeLimit(parsed.timeLimit());
    }
    // A cached plan would lose the hint.
    run(statement, parsed.timeLimit() == 0 ? plans : null, arguments, database);
  }

  /** A statement that may not block is over in a moment, or starts again. */
  private void startTimeLimit(long hinted) {
    if (session.transactions.store().mayBlock() && !execution.inProgram) {
      long milliseconds =
          hinted > 0 ? hinted : session.variables().number(SystemVariable.MAX_EXECUTION_TIME);
      if (milliseconds > 0) {
        session.timeLimit.start(milliseconds);
      }
    }
  }

  /** Starts a query or a write. A stored program keeps its plan. */
  void runKept(Statement statement, Arguments arguments, @Nullable String database) {
    StatementPlans plans = arguments.plansFor(statement);
    if (plans == null) {
      runPlanned(statement, null, arguments, database);
    } else if (!runCached(plans, arguments, database)) {
      run(statement, plans, arguments, database);
    }
  }

  /** Starts any statement. Its plan is kept in {@code plans} if it is worth keeping. */
  void run(
      Statement statement,
      @Nullable StatementPlans plans,
      Arguments arguments,
      @Nullable String database) {
    if (statement instanceof Control command) {
      control.run(
          command,
          expression ->
              session
                  .literal(expression)
                  .orElseGet(() -> evaluate(expression, arguments, database)),
          name -> readingOf(name, arguments, database));
      return;
    }
    if (!canBeUndone(statement) && !(statement instanceof Invocation.Call)) {
      session.requireBlocking();
    }
    if (statement instanceof Ddl ddl) {
      schemaStatements.run(
          ddl, database, arguments, expression -> evaluate(expression, arguments, database));
    } else if (statement instanceof Dcl access) {
      runAccess(access, database);
    } else if (statement instanceof Invocation invocation) {
      new Invocations(session, execution, this).run(invocation, arguments, database);
    } else if (statement instanceof Diagnostics diagnostics) {
      runDiagnostics(diagnostics, arguments, database);
    } else if (statement instanceof Show show) {
      runShow(show, arguments, database);
    } else if (statement instanceof Query query && hasSelectLimit()) {
      runPlanned(withSelectLimit(query), null, arguments, database);
    } else {
      if (wantsSafeUpdates()) {
        SafeUpdates.check(
            statement, new SessionPlanning(session, session.schema(), database, arguments, false));
      }
      runPlanned(statement, plans, arguments, database);
    }
  }

  /** Whether all that it does lies within the transaction, or within its stored program. */
  private static boolean canBeUndone(Statement statement) {
    return statement instanceof Query
        || statement instanceof Dml
        || (statement instanceof Invocation.SelectInto into
            && !into.variables().isEmpty()
            && Lists.allMatch(into.variables(), Expr.Local.class::isInstance));
  }

  private void runDiagnostics(
      Diagnostics statement, Arguments arguments, @Nullable String database) {
    long rowCount = session.rowCount;
    ConditionStatements conditions =
        new ConditionStatements(
            session.context,
            arguments.frame(),
            expression -> evaluate(expression, arguments, database));
    if (statement instanceof Diagnostics.Get get) {
      conditions.get(
          get,
          session.previousConditions.kept(),
          rowCount,
          (target, value) -> session.assign(target, value, arguments));
      session.rowCount = rowCount;
    } else {
      conditions.raise((Diagnostics.Raise) statement);
      execution.setAffectedRows(0);
    }
  }

  private boolean wantsSafeUpdates() {
    return session.variables().isOn(SystemVariable.SQL_SAFE_UPDATES);
  }

  private void runAccess(Dcl statement, @Nullable String database) {
    AccessStatements access =
        new AccessStatements(session.identity, session.context, database, this::columnsOf);
    if (AccessStatements.writes(statement)) {
      session.transactions.writeApart(() -> access.run(statement));
      execution.setAffectedRows(0);
      return;
    }
    AccessStatements.Listing listing = access.run(statement);
    if (listing != null) {
      TextRows rows = TextRows.ofOneColumn(listing.label());
      listing.lines().forEach(rows::add);
      execution.returnRows(rows.resultColumns(), rows.rows());
    }
  }

  private @Nullable List<String> columnsOf(Target target) {
    ProgramKind routine = target.routine();
    if (routine != null) {
      return session.schema().program(new ProgramName(routine, target.database(), target.table()))
              == null
          ? null
          : List.of();
    }
    Relation relation = session.engine.systemTables.find(target.database(), target.table());
    relation =
        relation != null
            ? relation
            : session.engine.catalog.schema().relation(target.database(), target.table());
    if (relation instanceof Table table) {
      return Lists.map(table.columns(), Column::name);
    }
    return relation instanceof View view ? view.columnNames() : null;
  }

  private boolean hasSelectLimit() {
    return session.variables().number(SystemVariable.SQL_SELECT_LIMIT) >= 0 && !execution.inProgram;
  }

  /** {@code sql_select_limit} applies to a query that has no LIMIT of its own. */
  private Query withSelectLimit(Query query) {
    byte[] count = session.variables().text(SystemVariable.SQL_SELECT_LIMIT).getBytes(UTF_8);
    return query.outermostLimit() != null
        ? query
        : query.withLimit(
            new Query.Limit(new Expr.Literal(LiteralKind.INTEGER, count, null, -1), null));
  }

  void runPlanned(
      Statement statement,
      @Nullable StatementPlans plans,
      Arguments arguments,
      @Nullable String database) {
    boolean started;
    do {
      started = planAndRun(statement, plans, arguments, database);
    } while (!started);
  }

  private boolean planAndRun(
      Statement statement,
      @Nullable StatementPlans plans,
      Arguments arguments,
      @Nullable String database) {
    Schema schema = session.schema();
    PlannedStatement planned = execution.deferred;
    execution.deferred = null;
    if (planned != null) {
      planned = withFreshStatistics(planned, statement, arguments, database);
    } else if (plans != null && session.variables().isEnabled(Optimization.PLAN_CACHE)) {
      PlanCache.Key key = plans.key(schema.version(), database, session);
      SessionPlanning blind = new SessionPlanning(session, schema, database, arguments, true);
      planned = plans.needsValues() ? null : Planner.plan(statement, blind);
      if (planned == null || !planned.small()) {
        if (!plans.needsValues()) {
          plans.blindPlanIsLarge();
        }
        planned = null;
      } else if (planned.cacheable() && plans.areShared()) {
        session.engine.planCache.add(key, CachedPlan.of(planned, arguments));
      } else if (planned.cacheable() || blind.listedOnlySettings(statement)) {
        plans.add(
            new StatementPlans.Variant(
                CachedPlan.of(planned, arguments), execution.operatorsFor(planned.plan())));
      }
    }
    if (planned == null) {
      planned = planWithValues(statement, arguments, database);
    } else if (!planned.brief()) {
      session.requireBlocking();
    }
    return execution.start(
        planned, execution.operatorsFor(planned.plan()), arguments.parameters(), plans);
  }

  private PlannedStatement planBlind(
      Statement statement, Schema schema, Arguments arguments, @Nullable String database) {
    return Planner.plan(statement, new SessionPlanning(session, schema, database, arguments, true));
  }

  private PlannedStatement planWithValues(
      Statement statement, Arguments arguments, @Nullable String database) {
    PlannedStatement planned = planNow(statement, arguments, database);
    if (session.transactions.store().mayBlock()) {
      return withFreshStatistics(planned, statement, arguments, database);
    } else if (!planned.brief()) {
      execution.deferred = planned;
      throw WouldBlock.INSTANCE;
    }
    return planned;
  }

  private PlannedStatement planNow(
      Statement statement, Arguments arguments, @Nullable String database) {
    return Planner.plan(
        statement, new SessionPlanning(session, session.schema(), database, arguments, false));
  }

  private PlannedStatement withFreshStatistics(
      PlannedStatement planned,
      Statement statement,
      Arguments arguments,
      @Nullable String database) {
    return refreshStatistics(planned) ? planNow(statement, arguments, database) : planned;
  }

  /**
   * A large join that is planned on guesses can cost far more than a pass over its tables, so it
   * does not wait for the background analysis of freshly loaded ones. Returns whether there were
   * any.
   */
  private boolean refreshStatistics(PlannedStatement planned) {
    boolean refreshed = false;
    if (!planned.small() && joins(planned.plan())) {
      for (Relation relation : planned.relations()) {
        refreshed |=
            relation instanceof Table table
                && session.transactions.catalog().analyzeIfMisleading(table);
      }
    }
    return refreshed;
  }

  private static boolean joins(PhysicalPlan plan) {
    return plan.inputs().size() > 1 || Lists.anyMatch(plan.inputs(), Statements::joins);
  }

  PreparedStatement prepare(byte[] sql, int start, int end) {
    session.requireBlocking();
    ParsedStatement parsed =
        Parser.parseOnly(
            sql, start, end, session.variables().parserOptions().withMarkers(), session.memory);
    Parameters parameters = new Parameters(parsed.markerCount());
    List<ResultColumn> columns = describe(parsed.statement(), () -> parameters);
    StatementText text = new StatementText(Arrays.copyOfRange(sql, start, end), false);
    return new PreparedStatement(
        parsed,
        session.database,
        text,
        parameters,
        markerTypes(parsed, () -> parameters),
        columns,
        session.memory.runningBytes());
  }

  private List<SqlType> markerTypes(ParsedStatement parsed, Arguments arguments) {
    Statement statement =
        parsed.statement() instanceof Invocation.CountedSelect counted
            ? counted.query()
            : parsed.statement();
    return parsed.markerCount() > 0 && (statement instanceof Query || statement instanceof Dml)
        ? Planner.markerTypes(
            statement,
            parsed.markerCount(),
            new SessionPlanning(session, session.schema(), session.database, arguments, true))
        : Collections.nCopies(parsed.markerCount(), SqlType.varchar(0));
  }

  void run(PreparedStatement prepared) {
    if (!runCached(prepared.plans, prepared.arguments, prepared.database)) {
      session.memory.accept(prepared.bytesToRun);
      runParsed(
          prepared.parsed,
          prepared.text.bytes().remaining(),
          prepared.plans,
          prepared.arguments,
          prepared.database);
    }
  }

  /** Checks a statement that is being prepared, and returns its result's columns. */
  private List<ResultColumn> describe(Statement statement, Arguments arguments) {
    Schema schema = session.schema();
    if (statement instanceof Invocation.SelectInto into) {
      describe(into.query(), arguments);
    } else if (statement instanceof Invocation.Export export) {
      describe(export.query(), arguments);
    } else if (statement instanceof Invocation.CountedSelect counted) {
      return describe(counted.query(), arguments);
    } else if (statement instanceof Invocation.Call call) {
      session.programs.find(call, session.database);
    } else if (statement instanceof Invocation
        || statement instanceof Diagnostics
        || statement instanceof ProgramDdl) {
      throw new SqlException(ErrorCode.NOT_PREPARABLE);
    } else if (statement instanceof Dml) {
      planBlind(statement, schema, arguments, session.database);
    }
    Statement listing =
        statement instanceof Show show ? toQuery(show, arguments, session.database) : statement;
    return listing instanceof Query query
        ? Planner.describe(
            query, new SessionPlanning(session, schema, session.database, arguments, true))
        : List.of();
  }

  /** The value of an expression in a statement that has no plan of its own, such as SET. */
  Constant evaluate(Expr expression, Arguments arguments, @Nullable String database) {
    if (!execution.inProgram) {
      session.requireBlocking();
    }
    long foundRows = session.foundRows;
    StatementPlans plans =
        arguments.plansFor(expression instanceof Expr.Stored stored ? stored.value() : expression);
    if (plans == null || !runCached(plans, arguments, database)) {
      runPlanned(
          Query.Select.of(List.of(new Query.Value(expression, null, "")), null),
          plans,
          arguments,
          database);
    }
    Constant value =
        new Constant(
            requireNonNull(execution.pull()).column(0).boxed(0), execution.columns().get(0).type());
    execution.pull();
    execution.awaitDurable();
    execution.returnNoRows(0);
    session.foundRows = foundRows;
    return value;
  }

  RowLimit rowLimit(Query.@Nullable Limit limit, Arguments arguments) {
    if (limit == null) {
      return RowLimit.NONE;
    }
    Constant offset =
        limit.offset() == null ? Constant.of(0) : evaluate(limit.offset(), arguments, null);
    return new RowLimit(offset, evaluate(limit.count(), arguments, null), true);
  }

  /** The plan of a query on a table or view, which tells what that would read. */
  private PlannedStatement readingOf(
      TableName name, Arguments arguments, @Nullable String database) {
    Expr one = new Expr.Literal(LiteralKind.INTEGER, new byte[] {'1'}, null, -1);
    Query query =
        Query.Select.of(
            List.of(new Query.Value(one, null, "")), new TableReference.Named(name, null));
    return planWithValues(query, arguments, database);
  }

  private @Nullable Query toQuery(Show show, Arguments arguments, @Nullable String database) {
    if (show instanceof Show.Listing listing && listing.database() != null) {
      session.identity.requireSight(listing.database());
    } else if (show instanceof Show.CreateDatabase create) {
      session.identity.requireSight(create.name());
    } else if (show instanceof Show.Columns columns) {
      session.definitionNeeds(database).requireToDescribe(columns.table());
    } else if (show instanceof Show.Indexes indexes) {
      session.definitionNeeds(database).requireToDescribe(indexes.table());
    } else if (show instanceof Show.CreateRelation create) {
      session.definitionNeeds(database).requireToShow(create.name(), create.onlyView());
    }
    return new ShowQueries(
            session.engine.systemTables,
            new SessionPlanning(session, session.schema(), database, arguments, false))
        .toQuery(show);
  }

  private void runShow(Show show, Arguments arguments, @Nullable String database) {
    Query query = toQuery(show, arguments, database);
    if (query != null) {
      run(query, null, arguments, database);
      return;
    }
    TextRows rows;
    if (show instanceof Show.Explain explain) {
      startTimeLimit(0);
      rows =
          new Explanations(session, execution)
              .explain(
                  explain,
                  () -> planWithValues(explain.statement(), arguments, database),
                  arguments);
    } else if (show instanceof Show.Warnings warnings) {
      rows = warnings(warnings, arguments);
    } else if (show instanceof Show.CreateProgram create) {
      rows = new ShowStatements(session).showCreate(create, database);
    } else if (show instanceof Show.CreateDatabase create) {
      rows = new ShowStatements(session).showCreate(create);
    } else {
      rows = new ShowStatements(session).showCreate((Show.CreateRelation) show, database);
    }
    execution.returnRows(rows.resultColumns(), rows.rows());
  }

  private TextRows warnings(Show.Warnings show, Arguments arguments) {
    RowLimit limit = rowLimit(show.limit(), arguments);
    Conditions conditions = session.previousConditions;
    // Looking at them does not clear them.
    session.context.restore(conditions);
    if (show.counts()) {
      return new TextRows(show.errorsOnly() ? "@@session.error_count#" : "@@session.warning_count#")
          .add(conditions.count(show.errorsOnly()));
    }
    TextRows rows = new TextRows("Level, Code#, Message");
    conditions.kept().stream()
        .filter(warning -> !show.errorsOnly() || warning.level() == Warning.Level.ERROR)
        .limit(limit.rowsToRead(session.context))
        .skip(limit.rowsToSkip(session.context))
        .forEach(warning -> rows.add(warning.level().label(), warning.number(), warning.message()));
    return rows;
  }
}
