package dev.quarry.engine;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Rights;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.program.Frame;
import dev.quarry.engine.program.Interpreter;
import dev.quarry.engine.program.ProgramCode;
import dev.quarry.engine.program.ProgramCursor;
import dev.quarry.engine.program.ProgramSession;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;
import dev.quarry.types.Lists;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.vector.Parameters;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One stored program as a session runs it: its variables, its statements' plans and operators, and
 * the settings that it puts in place of its caller's. It is reused from call to call, and a
 * recursive call gets another.
 */
final class Activation implements ProgramSession, Arguments {
  final ProgramCode code;
  final Frame frame;
  final Execution execution;
  final Identity definer;

  /** The version of its table that a trigger was parsed for. */
  final @Nullable Table table;

  boolean running;

  private final SessionState session;
  private final Program program;
  private final Statements statements;
  private final Interpreter interpreter;
  private final IdentityHashMap<Object, StatementPlans> plans = new IdentityHashMap<>();

  /** The last caller's variables, and those that the program has in their place. */
  private Variables outside = Variables.DEFAULTS;

  private Variables inside;

  private final List<Need> needs;
  private @Nullable Rights checkedRights;

  Activation(Program program, @Nullable Table table, SessionState session) {
    this.program = program;
    this.table = table;
    this.session = session;
    code = ProgramCode.parse(program, table, session.variables().parserOptions().lowerCaseNames());
    frame = new Frame(code, session.context);
    execution = new Execution(session, true);
    statements = new Statements(session, execution);
    interpreter = new Interpreter(code, frame, this, session.context);
    definer = Identity.ofDefiner(session.engine.accounts(), program.source().definer());
    inside = ownSettingsOver(outside);
    needs = code.definerNeeds();
  }

  /** Runs the program on the values in its frame, and returns a function's result. */
  Constant runAs(Identity identity) {
    Identity callerIdentity = session.identity;
    String callerDatabase = session.database;
    Variables callerVariables = session.variables();
    if (identity == definer && definer.rights() != checkedRights) {
      needs.forEach(definer::require);
      checkedRights = definer.rights();
    }
    if (callerVariables != outside) {
      inside = ownSettingsOver(callerVariables);
      outside = callerVariables;
    }
    EvaluationContext.Suspended caller = session.context.suspend();
    try {
      session.identity = identity;
      session.database = program.database();
      use(inside);
      Constant result = interpreter.run();
      if (program.kind() == ProgramKind.TRIGGER) {
        session.context.clearWarnings();
      }
      return result;
    } finally {
      session.identity = callerIdentity;
      session.database = callerDatabase;
      use(session.variables() == inside ? callerVariables : withSettingsOf(callerVariables));
      caller.resume();
    }
  }

  private void use(Variables variables) {
    if (variables != session.variables()) {
      session.setVariables(variables);
    }
  }

  private Variables ownSettingsOver(Variables variables) {
    Program.Source source = program.source();
    return variables
        .with(SystemVariable.SQL_MODE, source.sqlMode())
        .with(SystemVariable.CHARACTER_SET_CLIENT, source.clientSet().sqlName())
        .with(SystemVariable.COLLATION_CONNECTION, source.collation().sqlName())
        .with(SystemVariable.COLLATION_DATABASE, source.databaseCollation().sqlName());
  }

  /** What the program has set lasts, apart from the settings that it brings itself. */
  private Variables withSettingsOf(Variables caller) {
    Variables changed = session.variables();
    for (SystemVariable own :
        List.of(
            SystemVariable.SQL_MODE,
            SystemVariable.CHARACTER_SET_CLIENT,
            SystemVariable.COLLATION_CONNECTION,
            SystemVariable.COLLATION_DATABASE)) {
      changed = changed.with(own, caller.get(own));
    }
    return changed;
  }

  @Override
  public Parameters parameters() {
    return frame.values();
  }

  /** The types of variables never change, so plans need not be told apart by them. */
  @Override
  public int count() {
    return 0;
  }

  @Override
  public Frame frame() {
    return frame;
  }

  @Override
  public StatementPlans plansFor(Object syntax) {
    return plans.computeIfAbsent(syntax, unused -> StatementPlans.ofProgram());
  }

  @Override
  public void begin() {
    execution.beginInProgram();
  }

  @Override
  public void run(Statement statement) {
    if (!isUnseenByOthers(statement)) {
      session.requireBlocking();
      session.transactions.awaitOverlapped();
    }
    if (statement instanceof Query || statement instanceof Dml) {
      statements.runKept(statement, this, program.database());
    } else {
      statements.run(statement, null, this, program.database());
    }
    if (!execution.columns().isEmpty()) {
      session.programs.send(execution, program);
    }
    execution.awaitDurable();
  }

  private static boolean isUnseenByOthers(Statement statement) {
    return statement instanceof Dml
        || statement instanceof Invocation.SelectInto
        || statement instanceof Invocation.Call
        || statement instanceof Control.Begin
        || statement instanceof Control.Commit
        || (statement instanceof Control.SetVariables set
            && set.settings().get(0) instanceof Control.UserSetting);
  }

  @Override
  public Constant evaluate(Expr expression, boolean stores) {
    long rowCount = session.rowCount;
    session.context.setStrict(stores && session.variables().isStrict());
    Constant value = statements.evaluate(expression, this, program.database());
    session.rowCount = rowCount;
    return value;
  }

  @Override
  public ProgramCursor open(Query query) {
    statements.runKept(query, this, program.database());
    ProgramCursor cursor =
        new ProgramCursor(
            Lists.map(execution.columns(), ResultColumn::type),
            new Workspace(session.monitor.resources, session.context),
            execution::pull);
    execution.awaitDurable();
    return cursor;
  }

  @Override
  public RuntimeException fail(Throwable failure) {
    return execution.fail(failure);
  }

  @Override
  public long rowCount() {
    return session.rowCount;
  }
}
