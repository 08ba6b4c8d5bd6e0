package dev.quarry.engine;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.engine.accounts.DefinitionNeeds;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.executor.write.DrawnIds;
import dev.quarry.expression.Conditions;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.UserVariables;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.kv.WouldBlock;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.bind.LiteralBinder;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What a session remembers between statements. */
final class SessionState {

  final Engine engine;
  final long id;
  final EvaluationContext context = new EvaluationContext();
  final Transactions transactions;
  final Activity activity = new Activity();

  /** Those of PREPARE, by name. */
  final Map<String, PreparedStatement> prepared = new HashMap<>();

  final DataFiles files = new DataFiles(this);
  final Client client;
  final TimeLimit timeLimit;
  final StatementMemory memory;
  final StatementMonitor monitor;
  final DrawnIds drawnIds = new DrawnIds();
  final ProgramCalls programs = new ProgramCalls(this);

  /** Who has logged in. */
  volatile Identity login;

  /** Whose rights count: the same, unless a stored program is running. */
  Identity identity;

  volatile boolean killed;
  BooleanSupplier startsCancelled = () -> false;
  @Nullable String database;
  long lastInsertId;
  long foundRows;

  /** For ROW_COUNT(): what the last statement affected, or -1 if it was a query or failed. */
  long rowCount = -1;

  /** What the last statement reported, kept for SHOW WARNINGS once the next has begun. */
  Conditions previousConditions = Conditions.NONE;

  private Variables variables;

  SessionState(Engine engine, long id, Client client, Identity identity) {
    this.client = client;
    this.identity = identity;
    login = identity;
    context.setStoredFunctions(programs);
    timeLimit = new TimeLimit(engine.timer, context);
    this.engine = engine;
    memory = new StatementMemory(engine.statementMemory);
    context.setUserVariableMeter(memory::growVariables);
    context.setFileReader(files::readWhole);
    this.id = id;
    transactions =
        new Transactions(engine.catalog, context::isCancelled, this::checkServerWritable);

    transactions.store().setOwner(id);
    monitor = new StatementMonitor(this, engine, context.progress());
    context.setBlockingCheck(
        () -> {
          requireBlocking();
          transactions.awaitOverlapped();
        });
    context.setNamedLocks(engine.namedLocks.new User(id, transactions.catalog().locks().waiter()));
    variables = engine.globals().current();
    setVariables(variables);
  }

  /** The current schema, with the session's temporary tables. */
  Schema schema() {
    return transactions.catalog().schema();
  }

  Variables variables() {
    return variables;
  }

  boolean isEnabled(Optimization optimization) {
    boolean copiesRows =
        optimization == Optimization.COLUMN_COPY || optimization == Optimization.QUIET_TABLES;
    return variables.isEnabled(optimization) && (!copiesRows || engine.seesAllCommits);
  }

  void setVariables(Variables changed) {
    variables = changed;
    transactions.configure(changed);
    monitor.configure(changed);
    context.setKeepsNotes(changed.isOn(SystemVariable.SQL_NOTES));
    context.setTimeZone(changed.timeZone());
    context.setSqlMode(changed.sqlMode());
    long fixedTime = changed.number(SystemVariable.TIMESTAMP);
    context.setFixedNow(fixedTime == 0 ? null : Instant.EPOCH.plus(fixedTime, ChronoUnit.MICROS));
  }

  /** The value of an expression that is a literal, and so needs no plan. */
  Optional<Constant> literal(Expr expression) {
    return expression instanceof Expr.Literal literal
            && literal.kind() != LiteralKind.BITS
            && LiteralBinder.constant(literal, variables.connectionCollation())
                instanceof Constant value
        ? Optional.of(value)
        : Optional.empty();
  }

  void setUserVariable(String name, Constant value) {
    UserVariables.checkName(name);
    context.setUserVariable(name, Evaluator.constantValue(UserVariables.stored(value), context));
  }

  /** Sets a user variable, or one of a stored program. */
  void assign(Expr variable, Constant value, Arguments arguments) {
    if (variable instanceof Expr.Local local) {
      requireNonNull(arguments.frame()).assign(local.slot(), value);
    } else {
      setUserVariable(((Expr.UserVariable) variable).name(), value);
    }
  }

  private void checkServerWritable() {
    Variables globals = engine.globals().current();
    if (globals.isOn(SystemVariable.SUPER_READ_ONLY)) {
      throw new SqlException(ErrorCode.OPTION_PREVENTS_STATEMENT, "--super-read-only");
    } else if (globals.isOn(SystemVariable.READ_ONLY) && !isConnectionAdmin()) {
      throw new SqlException(ErrorCode.OPTION_PREVENTS_STATEMENT, "--read-only");
    }
  }

  boolean isConnectionAdmin() {
    return identity.may(Need.onServer(Privilege.SUPER, Privilege.CONNECTION_ADMIN));
  }

  DefinitionNeeds definitionNeeds(@Nullable String currentDatabase) {
    return new DefinitionNeeds(identity, schema(), engine.catalog.schema(), currentDatabase);
  }

  void useDatabase(String name) {
    identity.requireSight(variables.parserOptions().storedName(name));
    database =
        engine
            .systemTables
            .database(variables.parserOptions().storedName(name), engine.catalog.schema())
            .name();
    showDatabaseCollation();
  }

  /**
   * Has {@code collation_database} and {@code character_set_database} tell of the current database.
   */
  void showDatabaseCollation() {
    Database current = database == null ? null : engine.catalog.schema().database(database);
    Collation collation =
        current == null
            ? Collation.named(variables.text(SystemVariable.COLLATION_SERVER))
            : current.collation();
    setVariables(variables.with(SystemVariable.COLLATION_DATABASE, collation.sqlName()));
  }

  /** Called before work that takes long, or that could not be undone and done again. */
  void requireBlocking() {
    if (!transactions.store().mayBlock()) {
      throw WouldBlock.INSTANCE;
    }
  }

  void reset() {
    transactions.rollback();
    transactions.catalog().dropTemporaryTables();
    context.clearUserVariables();
    prepared.clear();
    programs.forget();
    memory.dropAll();
    transactions.catalog().locks().unlockAll();
    context.namedLocks().releaseAll();
    lastInsertId = 0;
    setVariables(engine.globals().current());
    showDatabaseCollation();
  }
}
