package dev.quarry.engine;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.coprocessor.Coprocessor;
import dev.quarry.coprocessor.scan.TableAccess;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.executor.ExecutionEnvironment;
import dev.quarry.executor.Pipelines;
import dev.quarry.executor.Profile;
import dev.quarry.executor.build.TableBuild;
import dev.quarry.executor.write.TableChecker;
import dev.quarry.executor.write.Transfer;
import dev.quarry.executor.write.WriteContext;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.WouldBlock;
import dev.quarry.operators.LimitOperator;
import dev.quarry.operators.Operator;
import dev.quarry.operators.RowLimit;
import dev.quarry.planner.PlannedStatement;
import dev.quarry.planner.physical.Delete;
import dev.quarry.planner.physical.Insert;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Update;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Parameters;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A session's running statement, from its start to its end or failure. It is reused. */
final class Execution implements Result {
  private static final CompletableFuture<Void> DURABLE = CompletableFuture.completedFuture(null);

  /** Whether its statements are those of a stored program, and so parts of the client's. */
  final boolean inProgram;

  /** The statement that has called that program. */
  @Nullable Execution caller;

  final List<Outputs.Value> outputs = new ArrayList<>();

  private final SessionState session;
  private final EvaluationContext context;
  private final Transactions transactions;
  private final TableAccess access;
  private final WriteContext writes;
  private final ExecutionEnvironment environment;
  private List<ResultColumn> columns = List.of();
  private @Nullable PlannedStatement running;
  private @Nullable Operator root;
  private @Nullable Chunk fixedRows;

  /** The table that the statement is creating and filling. */
  private @Nullable Table filling;

  /** Told at the end whether the statement turned out large. */
  private @Nullable StatementPlans plans;

  /**
   * The kind of write that has run, if any. An idle session must not hold on to the plan's rows.
   */
  private @Nullable Class<? extends PhysicalPlan> write;

  private long affectedRows;
  private long rowsFound;
  private boolean skipsRows;
  private boolean small;
  private @Nullable CountingOperator counted;
  private CompletableFuture<Void> durable = DURABLE;
  private boolean repeating;

  /** A plan that is too long for the thread that made it, for the repetition to take up. */
  @Nullable PlannedStatement deferred;

  Execution(SessionState session, boolean inProgram) {
    this.inProgram = inProgram;
    this.session = session;
    context = session.context;
    transactions = session.transactions;
    access = new TableAccess(transactions.store());
    writes =
        new WriteContext(
            context,
            transactions.catalog(),
            session.drawnIds,
            (table, time) -> TableTriggers.of(session, table, time),
            this::checkCascade);
    Engine engine = session.engine;
    environment =
        new ExecutionEnvironment(
            context,
            access,
            writes,
            session.files::open,
            new Coprocessor(engine.catalog.store(), engine.columnCopy, session.monitor.resources),
            session.monitor.resources,
            (table, read, wanted) ->
                engine.systemTables.rows(table, read, wanted, new SessionView(session)),
            engine.options.largeScanRows());
  }

  void begin() {
    close();
    session.timeLimit.stop();
    boolean cancelled = repeating && context.isCancelled();
    if (!repeating) {
      beginAnew();
      session.engine.statementCount.increment();
    }
    session.monitor.begin(repeating);
    session.drawnIds.beginStatement(repeating);
    context.begin();
    if (cancelled || session.killed || session.startsCancelled.getAsBoolean()) {
      context.cancel();
    }
    forgetLast();
  }

  void beginInProgram() {
    beginAnew();
    context.beginInProgram(transactions.isNested());
    forgetLast();
  }

  private void beginAnew() {
    session.previousConditions = context.conditions();
    writes.resetCounts();
    deferred = null;
  }

  private void forgetLast() {
    outputs.clear();
    access.beginStatement();
    session.files.forgetTables();
    repeating = false;
    small = false;
    columns = List.of();
    write = null;
    affectedRows = 0;
    durable = DURABLE;
  }

  Operator operatorsFor(PhysicalPlan plan) {
    return operatorsFor(plan, null);
  }

  Operator operatorsFor(PhysicalPlan plan, @Nullable Profile profile) {
    return Pipelines.build(plan, environment, session::isEnabled, profile);
  }

  /** Returns false, with nothing done, if a table has changed since the plan was made. */
  boolean start(
      PlannedStatement planned,
      Operator operators,
      Parameters parameters,
      @Nullable StatementPlans source) {
    if (transactions.isNested()) {
      checkCallersLeaveFree(planned);
    }
    if (!useTables(planned.relations(), planned.written()) || !useRelated(planned)) {
      return false;
    }
    context.setParameters(parameters);
    if (!inProgram && parameters.areLarge()) {
      context.noteLargeValues();
    }
    plans = source;
    running = planned;
    if (!inProgram) {
      session.monitor.follow(planned.plan());
    }
    small = planned.small();
    rowsFound = 0;
    skipsRows = planned.skipsRows();
    counted = null;
    columns = planned.columns();
    root = operators;
    if (columns.isEmpty()) {
      write(planned.plan(), operators);
    } else {
      operators.open();
    }
    return true;
  }

  /**
   * A function or a trigger must not change a table under the statements that are waiting for it.
   */
  private void checkCallersLeaveFree(PlannedStatement planned) {
    for (int i = 0; i < planned.relations().size(); i++) {
      if (planned.relations().get(i) instanceof Table table
          && (table.isTemporary() || planned.changed().contains(table))) {
        checkUnusedByCallers(table);
      }
    }
    for (Execution outer = caller; outer != null; outer = outer.caller) {
      outer.checkWritesOnlyFilled(planned);
    }
  }

  /** As in MySQL, CREATE TABLE ... SELECT may neither write other rows nor lock them for that. */
  private void checkWritesOnlyFilled(PlannedStatement planned) {
    for (int i = 0; filling != null && i < planned.written().size(); i++) {
      Table table = planned.written().get(i);
      if (!table.equals(filling)) {
        throw new SqlException(ErrorCode.WRITE_WHILE_CREATING, table.name(), filling.name());
      }
    }
  }

  void checkUnusedByCallers(Table table) {
    for (Execution outer = caller; outer != null; outer = outer.caller) {
      if (outer.running != null && outer.running.relations().contains(table)) {
        throw new SqlException(
            table.isTemporary()
                ? ErrorCode.TEMPORARY_TABLE_REOPENED
                : ErrorCode.TABLE_USED_BY_CALLER,
            table.name());
      }
    }
  }

  /** A caller that is writing the table may already have read the row that the cascade changes. */
  private void checkCascade(Table table) {
    for (Execution outer = caller; outer != null; outer = outer.caller) {
      if (outer.running != null && outer.running.changed().contains(table)) {
        throw new SqlException(ErrorCode.TABLE_USED_BY_CALLER, table.name());
      }
    }
  }

  /** Whether the statement has started on a {@linkplain PlannedStatement#small small} plan. */
  boolean isSmall() {
    return small;
  }

  private boolean useTables(List<Relation> relations, List<Table> written) {
    boolean begun = false;
    for (int i = 0; i < relations.size(); i++) {
      if (relations.get(i) instanceof Table table && !table.isSystem()) {
        if (!begun) {
          transactions.beginStatement();
          if (!written.isEmpty()) {
            transactions.beginWrite();
          }
          begun = true;
        }
        if (!transactions.use(table, written.contains(table))) {
          return false;
        }
      } else if (relations.get(i) instanceof View view) {
        transactions.use(view);
      }
    }
    return true;
  }

  /** LOCK TABLES need not have named these. */
  private boolean useRelated(PlannedStatement planned) {
    for (int i = 0; i < planned.related().size(); i++) {
      Table table = planned.related().get(i);
      if (!transactions.catalog().use(table, planned.written().contains(table))) {
        return false;
      }
    }
    return true;
  }

  private void write(PhysicalPlan plan, Operator operators) {
    runWrite(plan, operators);
    finish();
    write = plan.getClass();
    setAffectedRows(
        !session.client.countsFoundRows()
            ? writes.affectedRows()
            : plan instanceof Update
                ? writes.inputRows()
                : writes.affectedRows() + writes.unchangedRows());
    if (writes.generatedId() != 0) {
      session.lastInsertId = writes.generatedId();
      if (session.variables().isOn(SystemVariable.INSERT_ID) && !transactions.isNested()) {
        session.setVariables(session.variables().with(SystemVariable.INSERT_ID, 0L));
      }
    }
  }

  private void runWrite(PhysicalPlan plan, Operator operators) {
    boolean ignore =
        (plan instanceof Insert insert && insert.ignore())
            || (plan instanceof Update update && update.ignore())
            || (plan instanceof Delete delete && delete.ignore());
    applyWriteSettings(ignore);
    operators.open();
    operators.next(Chunk.CAPACITY);
  }

  private void applyWriteSettings(boolean ignore) {
    Variables variables = session.variables();
    context.setStrict(variables.isStrict() && !ignore);
    writes.setZeroAsksForId(!variables.has(SqlMode.NO_AUTO_VALUE_ON_ZERO));
    writes.setChecksForeignKeys(variables.isOn(SystemVariable.FOREIGN_KEY_CHECKS));
    writes.setIdSeries(
        variables.number(SystemVariable.AUTO_INCREMENT_INCREMENT),
        variables.number(SystemVariable.AUTO_INCREMENT_OFFSET),
        transactions.isNested() ? 0 : variables.number(SystemVariable.INSERT_ID));
  }

  /** Inserts the rows of a new table as a part of DDL, and returns the count of affected rows. */
  long fill(Table table, PlannedStatement insert) {
    Operator operators = operatorsFor(insert.plan());
    filling = table;
    try {
      checkWritesOnlyFilled(insert);
      runWrite(insert.plan(), operators);
    } finally {
      filling = null;
      operators.close();
    }
    return writes.affectedRows();
  }

  TableBuild newBuild(Transfer transfer) {
    applyWriteSettings(false);
    Catalog catalog = session.engine.catalog;
    context
        .progress()
        .beginReading(transfer.purpose(), catalog.state(transfer.source()).statistics().rowCount());
    return new TableBuild(transfer, writes, context, catalog.store(), session.monitor.resources);
  }

  List<String> findDamage(Table table) {
    return TableChecker.findDamage(table, access, session.engine.coprocessor, context);
  }

  /**
   * To be called when a call of the session returns: only a query's rows can keep the statement
   * running.
   */
  void endUnlessReading() {
    if (root == null && !inProgram) {
      session.programs.endStatement();
      session.timeLimit.stop();
      session.monitor.end(affectedRows, repeating);
      session.memory.endStatement();
    }
  }

  /** Makes rows that are already there the statement's result. */
  void returnRows(List<ResultColumn> resultColumns, Chunk rows) {
    session.monitor.countReturned(rows.size());
    columns = resultColumns;
    fixedRows = rows.size() == 0 ? null : rows;
    session.rowCount = -1;
  }

  void setAffectedRows(long rows) {
    affectedRows = rows;
    session.rowCount = rows;
  }

  void setDurable(CompletableFuture<Void> commit) {
    durable = commit;
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public @Nullable Chunk next() {
    if (root == null) {
      Chunk rows = fixedRows;
      fixedRows = null;
      return rows;
    }
    try {
      Chunk chunk = pull();
      session.monitor.countReturned(chunk == null ? 0 : chunk.size());
      return chunk == null ? null : LocalTimestamps.in(chunk, columns, context.timeZone());
    } catch (RuntimeException | Error failure) {
      if (inProgram) {
        // The program has yet to look for a handler.
        throw failure;
      }
      throw fail(failure);
    } finally {
      endUnlessReading();
    }
  }

  /** The running query's next rows, for a caller that itself deals with a failure. */
  @Nullable Chunk pull() {
    Chunk chunk = requireNonNull(root).next(Chunk.CAPACITY);
    if (chunk != null) {
      rowsFound += chunk.size();
      return chunk;
    }
    long found = counted == null ? rowsFound : counted.readToEnd();
    finish();
    session.foundRows = skipsRows ? found + context.rowsSkipped() : found;
    return null;
  }

  /** Returns only some of the running query's rows, and counts all of them for FOUND_ROWS(). */
  void countRowsBeyond(RowLimit limit) {
    List<ColumnRef> output =
        columns.stream()
            .map(column -> new ColumnRef(0, column.label(), column.type(), true))
            .toList();
    counted = new CountingOperator(requireNonNull(root));
    root = new LimitOperator(counted, limit, Scope.of(context).withInput(output));
    root.open();
  }

  /** Ends a statement whose query the engine has read itself. */
  void returnNoRows(long rows) {
    columns = List.of();
    setAffectedRows(rows);
  }

  private void finish() {
    closeOperators();
    session.lastInsertId = context.rememberedId().orElse(session.lastInsertId);
    durable = transactions.endStatement();
    session.rowCount = -1;
  }

  private void closeOperators() {
    if (plans != null) {
      plans.ran(access.hasReadMuch());
      if (context.hasLargeValues() && inProgram) {
        session.programs.noteLargeValues();
      } else if (context.hasLargeValues()) {
        plans.dropOperators();
      }
      plans = null;
    }
    running = null;
    Operator open = root;
    root = null;
    if (open != null) {
      open.close();
    }
  }

  /** Undoes the statement, and returns what to throw. */
  RuntimeException fail(Throwable failure) {
    closeOperators();
    if (failure instanceof WouldBlock signal) {
      transactions.suspendStatement();
      repeating = true;
      return signal;
    }
    if (transactions.isNested() && Failures.endsTransaction(failure)) {
      // The outermost statement rolls back, once all operators have closed.
      return (RuntimeException) failure;
    }
    transactions.failStatement(Failures.endsTransaction(failure));
    if (Failures.leavesOutcomeUnknown(failure)) {
      session.client.disconnect();
    }
    SqlException error = Failures.toSql(failure);
    if (!inProgram && session.timeLimit.stop() && error.code() == ErrorCode.QUERY_INTERRUPTED) {
      error = new SqlException(ErrorCode.QUERY_TIMEOUT);
    }
    context.addError(error);
    if (!inProgram) {
      session.monitor.fail(error);
    }
    session.rowCount = -1;
    return error;
  }

  @Override
  public long affectedRows() {
    return affectedRows;
  }

  @Override
  public long recordCount() {
    return write == null ? 0 : writes.inputRows();
  }

  @Override
  public long insertId() {
    if (write == null) {
      return 0;
    }
    return writes.generatedId() != 0
        ? writes.generatedId()
        : context.rememberedId().orElse(writes.insertId());
  }

  @Override
  public String info() {
    String warnings = write == null ? "" : "  Warnings: " + context.warningCount();
    if (write == Update.class) {
      return "Rows matched: "
          + writes.inputRows()
          + "  Changed: "
          + writes.affectedRows()
          + warnings;
    } else if (write == Insert.class && writes.inputRows() != 1) {
      return "Records: " + writes.inputRows() + "  Duplicates: " + writes.duplicates() + warnings;
    }
    return "";
  }

  @Override
  public CompletableFuture<Void> durable() {
    return durable;
  }

  /** For a statement whose end no client is going to wait for. */
  void awaitDurable() {
    StoreException.await(durable);
  }

  @Override
  public @Nullable Outputs outputs() {
    return outputs.isEmpty() ? null : Outputs.of(outputs, context.timeZone());
  }

  @Override
  public void close() {
    fixedRows = null;
    if (root != null) {
      closeOperators();
      transactions.failStatement(false);
      if (!inProgram) {
        // Rows that are given up where the session may not block are asked for again.
        session.monitor.end(0, !transactions.store().mayBlock());
        session.memory.endStatement();
        session.programs.endStatement();
      }
    }
  }
}
