package dev.quarry.engine;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.engine.accounts.AccessStatements;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.executor.range.PartitionPruner;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.LastInsertId;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.typing.FunctionSettings;
import dev.quarry.expression.typing.Functions;
import dev.quarry.files.FileRequest;
import dev.quarry.files.FileTable;
import dev.quarry.kv.Capability;
import dev.quarry.kv.Isolation;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.physical.PartitionChoice;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import dev.quarry.types.time.Times;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The planner's view of a session, for one statement. */
final class SessionPlanning implements PlanningContext {
  /** Planning that takes longer than this moves to a thread that others are not waiting for. */
  private static final long SHORT_NANOS = 2_000_000;

  private final SessionState session;
  private final Schema schema;
  private final @Nullable String database;
  private final Arguments arguments;
  private final boolean blind;

  /** How many of the values handed out came from the session's {@link Variables}. */
  private int settingsRead;

  private boolean checksRights = true;
  private final long startedAt = System.nanoTime();

  /** A blind plan takes its arguments as parameters; any other has their values built in. */
  SessionPlanning(
      SessionState session,
      Schema schema,
      @Nullable String database,
      Arguments arguments,
      boolean blind) {
    this.session = session;
    this.schema = schema;
    this.database = database;
    this.arguments = arguments;
    this.blind = blind;
  }

  /**
   * For describing views that the session may know of, and for copying rows that it does not see.
   */
  SessionPlanning unchecked() {
    checksRights = false;
    return this;
  }

  @Override
  public void authorize(Need need) {
    if (checksRights) {
      session.identity.require(need);
    }
  }

  @Override
  public void pace(boolean longWorkFollows) {
    if (longWorkFollows || System.nanoTime() - startedAt > SHORT_NANOS) {
      session.requireBlocking();
    }
  }

  @Override
  public List<Partition> prune(PartitionChoice choice) {
    return new PartitionPruner(choice, Scope.of(session.context)).prune();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable String database() {
    return database;
  }

  @Override
  public @Nullable Table systemTable(String databaseName, String name) {
    return session.engine.systemTables.find(databaseName, name);
  }

  @Override
  public TableStatistics statistics(Table table) {
    return session.transactions.catalog().statistics(table);
  }

  @Override
  public boolean isEnabled(Optimization optimization) {
    return session.isEnabled(optimization);
  }

  @Override
  public Isolation isolation() {
    return session.transactions.isolation();
  }

  @Override
  public Collation connectionCollation() {
    return session.variables().connectionCollation();
  }

  @Override
  public FunctionSettings functionSettings() {
    return session.variables().functionSettings();
  }

  @Override
  public boolean has(SqlMode mode) {
    return session.variables().has(mode);
  }

  @Override
  public Expression marker(int index) {
    Parameter parameter = new Parameter(index, arguments.parameters().type(index));
    return blind ? parameter : valueOf(parameter);
  }

  @Override
  public Expression variable(int slot) {
    Parameter parameter = new Parameter(slot, arguments.parameters().type(slot), true);
    return blind ? parameter : valueOf(parameter);
  }

  @Override
  public Constant valueOf(Parameter parameter) {
    return new Constant(arguments.parameters().value(parameter.index()).boxed(0), parameter.type());
  }

  @Override
  public @Nullable Parameter parameterForLiteral(int position) {
    return blind ? arguments.forLiteralAt(position) : null;
  }

  @Override
  public Expression systemVariable(VariableScope scope, String name) {
    SystemVariable variable = SystemVariable.named(name);
    if (scope.isGlobal()
        ? variable.isOfSession()
        : scope == VariableScope.SESSION && variable.isGlobal()) {
      throw new SqlException(
          ErrorCode.WRONG_VARIABLE_USE,
          variable.sqlName(),
          variable.isGlobal() ? "GLOBAL" : "SESSION");
    }
    if (variable == SystemVariable.TIMESTAMP) {
      long microseconds = ChronoUnit.MICROS.between(Instant.EPOCH, session.context.now());
      return new Constant(
          (double) microseconds / Times.SECOND,
          SqlType.floatingPoint(TypeKind.DOUBLE, 21, Times.MAX_FRACTION_DIGITS));
    }
    if (variable.isLastInsertId()) {
      return variable.toConstant(session.lastInsertId);
    }
    if (variable == SystemVariable.WARNING_COUNT || variable == SystemVariable.ERROR_COUNT) {
      return variable.toConstant(
          session.previousConditions.count(variable == SystemVariable.ERROR_COUNT));
    }
    if (scope.isGlobal() || variable.isGlobal()) {
      return variable.toConstant(session.engine.globals().current().get(variable));
    }
    settingsRead++;
    return variable.toConstant(session.variables().get(variable));
  }

  /**
   * Whether the statement just planned only lists settings of the session, as Connector/J has one
   * do before each write.
   */
  boolean listedOnlySettings(Statement statement) {
    return statement instanceof Query.Select select
        && select.items().size() == settingsRead
        && select.equals(Query.Select.of(select.items(), null))
        && select.items().stream()
            .allMatch(
                item ->
                    item instanceof Query.Value value
                        && value.expression() instanceof Expr.SystemVariable);
  }

  @Override
  public Expression userVariable(String name) {
    return session.context.userVariables().getOrDefault(name, Constant.NULL);
  }

  @Override
  public @Nullable Expression sessionFunction(String name, List<Expression> values) {
    Constant result =
        switch (name) {
          case "database", "schema" ->
              database == null ? new Constant(null, SqlType.varchar(64)) : Constant.of(database);
          case "version" -> Constant.of(session.engine.version());
          case "user", "session_user", "system_user" ->
              Constant.of(session.login.account().user() + "@" + session.client.host());
          case "current_user" ->
              Constant.of(
                  session.identity.account().user() + "@" + session.identity.account().host());
          case "current_role" -> Constant.of(AccessStatements.currentRoles(session.identity));
          case "connection_id" -> new Constant(session.id, SqlType.UNSIGNED_BIGINT);
          case "last_insert_id" -> new Constant(session.lastInsertId, SqlType.UNSIGNED_BIGINT);
          case "found_rows" -> Constant.of(session.foundRows);
          case "row_count" -> Constant.of(session.rowCount);
          default -> null;
        };
    if (result != null && !values.isEmpty()) {
      if (name.equals("last_insert_id") && values.size() == 1) {
        return LastInsertId.remember(values.get(0));
      }
      throw new SqlException(ErrorCode.WRONG_PARAMETER_COUNT, name);
    }
    return result != null && result.type().kind().isString()
        ? Functions.systemText(result)
        : result;
  }

  @Override
  public FileTable file(FileRequest request) {
    return session.files.table(request);
  }

  @Override
  public Schema sharedSchema() {
    return session.engine.catalog.schema();
  }

  @Override
  public boolean locksRanges() {
    return session.engine.catalog.store().has(Capability.RANGE_LOCKS);
  }

  @Override
  public boolean hasDistantStore() {
    return !session.engine.catalog.store().has(Capability.LOCAL_READS);
  }

  @Override
  public int largeScanRows() {
    return session.engine.options.largeScanRows();
  }

  /** Under LOCK TABLES, it is first of all not locked. */
  @Override
  public void noteMissing(SchemaName table) {
    if (!session.transactions.isNested()) {
      session.transactions.catalog().locks().checkLocked(table, false);
    }
  }
}
