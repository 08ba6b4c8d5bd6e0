package dev.quarry.engine;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.expression.Call;
import dev.quarry.expression.Conditions;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.WouldBlock;
import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.planner.physical.StoredFunction;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts a session's stored programs, and keeps them ready for their next calls. */
final class ProgramCalls implements EvaluationContext.StoredFunctions {
  /** MySQL's default {@code stored_program_cache}. */
  private static final int MAX_KEPT = 256;

  /** The highest {@code max_sp_recursion_depth} fits, with room to spare. */
  private static final int MAX_NESTING = 300;

  private final SessionState session;

  /** By depth of recursion. */
  private final IdentityHashMap<Program, List<Activation>> kept = new IdentityHashMap<>();

  /** Takes the rows that procedures return. Null for a client that cannot. */
  @Nullable Consumer<Result> receiver;

  /** The statement that calls the next program. */
  @Nullable Execution innermost;

  /**
   * The innermost function or trigger that is running, whose rules bind the procedures that it
   * calls.
   */
  private @Nullable ProgramKind restriction;

  private int nesting;
  private boolean holdsLargeValues;

  ProgramCalls(SessionState session) {
    this.session = session;
  }

  void forget() {
    kept.clear();
    holdsLargeValues = false;
  }

  /** CALL. */
  void call(
      Invocation.Call call,
      Statements statements,
      Execution execution,
      Arguments arguments,
      @Nullable String database) {
    Routine procedure = find(call, database);
    Activation activation = activate(procedure, null);
    if (!activation.code.repeatable() || !session.transactions.canStartAfresh()) {
      session.requireBlocking();
    }
    if (restriction != null) {
      activation.code.body().checkAllowedIn(restriction);
    }
    List<Body.Variable> parameters = activation.code.body().variables();
    List<Expr> given = call.arguments();
    // A function among the arguments may call the procedure too, so its frame is filled last.
    List<Constant> values = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      Body.Role role = parameters.get(i).role();
      if (role != Body.Role.IN && !isVariable(given.get(i), arguments)) {
        throw new SqlException(ErrorCode.OUT_ARGUMENT_NOT_VARIABLE, i + 1, procedure.label());
      }
      if (role != Body.Role.IN && !(given.get(i) instanceof Expr.Marker)) {
        // It is set after the procedure's commit, when it would be too late to start again.
        session.requireBlocking();
      }
      session.context.setStrict(session.variables().isStrict());
      Expr converted = activation.frame.storedIn(i, given.get(i));
      values.add(
          role == Body.Role.OUT
              ? new Constant(null, activation.code.types().get(i))
              : valueOf(given.get(i), arguments)
                  .orElseGet(() -> statements.evaluate(converted, arguments, database)));
    }
    for (int i = 0; i < given.size(); i++) {
      activation.frame.assign(i, values.get(i));
    }
    execution.setDurable(session.transactions.overlapCommits(() -> runProcedure(activation)));
    execution.setAffectedRows(Math.max(0, session.rowCount));
    for (int i = 0; i < given.size(); i++) {
      if (parameters.get(i).role() == Body.Role.IN) {
        continue;
      }
      if (given.get(i) instanceof Expr.Marker marker) {
        execution.outputs.add(
            new Outputs.Value(marker.index(), parameters.get(i).name(), activation.frame.get(i)));
      } else {
        session.assign(given.get(i), activation.frame.get(i), arguments);
      }
    }
  }

  private void runProcedure(Activation activation) {
    long foundRows = session.foundRows;
    session.rowCount = 0;
    try {
      run(activation, session.identity);
    } catch (WouldBlock signal) {
      session.foundRows = foundRows;
      // The repetition may take another branch, and so never come to release a statement's locks.
      session.transactions.failStatement(false);
      throw signal;
    }
  }

  Routine find(Invocation.Call call, @Nullable String database) {
    ProgramName name =
        new ProgramName(
            ProgramKind.PROCEDURE, call.procedure().databaseOr(database), call.procedure().name());
    session.identity.require(Need.of(Privilege.EXECUTE, name.target()));
    if (!(session.schema().program(name) instanceof Routine procedure)) {
      throw new SqlException(
          ErrorCode.DOES_NOT_EXIST, name.kind(), name.database() + "." + call.procedure().name());
    }
    procedure.checkArgumentCount(call.arguments().size());
    return procedure;
  }

  /** Empty for an argument that needs a plan. */
  private Optional<Constant> valueOf(Expr argument, Arguments arguments) {
    int index =
        argument instanceof Expr.Marker marker
            ? marker.index()
            : argument instanceof Expr.Local local ? local.slot() : -1;
    if (index >= 0) {
      return Optional.of(
          new Constant(
              arguments.parameters().value(index).boxed(0), arguments.parameters().type(index)));
    }
    return session.literal(argument);
  }

  private boolean isVariable(Expr argument, Arguments arguments) {
    return argument instanceof Expr.UserVariable
        || argument instanceof Expr.Marker
        || (argument instanceof Expr.Local local
            && requireNonNull(arguments.frame()).isAssignable(local.slot()));
  }

  @Override
  public void run(Call call, Vector[] arguments, int row, Vector result) {
    StoredFunction function = (StoredFunction) call.expression().function();
    Activation activation = activate(function.routine(), null);
    for (int i = 0; i < arguments.length; i++) {
      activation.frame.assign(i, arguments[i], row, call.argumentType(i));
    }
    AccountName view = function.caller();
    result.appendBoxed(
        runInStatement(
                activation,
                view == null
                    ? session.identity
                    : Identity.ofDefiner(session.engine.accounts(), view))
            .value());
  }

  void runEvent(Event event) {
    StoreException.await(
        session.transactions.overlapCommits(() -> run(activate(event, null), session.identity)));
  }

  /** An activation that is not running. */
  Activation activate(Program program, @Nullable Table table) {
    if (nesting == 0 && kept.size() > MAX_KEPT) {
      forget();
    }
    List<Activation> stack = kept.computeIfAbsent(program, unused -> new ArrayList<>());
    int depth = 0;
    while (depth < stack.size() && stack.get(depth).running) {
      depth++;
    }
    if (depth > 0) {
      checkRecursion(program, depth);
    }
    if (depth == stack.size() || stack.get(depth).table != table) {
      session.requireBlocking();
      stack.subList(depth, stack.size()).clear();
      stack.add(new Activation(program, table, session));
    }
    return stack.get(depth);
  }

  private void checkRecursion(Program program, int depth) {
    long limit = session.variables().number(SystemVariable.MAX_SP_RECURSION_DEPTH);
    if (program.kind() != ProgramKind.PROCEDURE) {
      throw new SqlException(ErrorCode.RECURSIVE_FUNCTION);
    }
    if (depth > limit) {
      throw new SqlException(ErrorCode.RECURSION_LIMIT, limit, program.name());
    }
  }

  /** Runs a function or a trigger. To its caller, its statements are no statements of their own. */
  Constant runInStatement(Activation activation, Identity invoker) {
    ProgramKind outerRestriction = restriction;
    long lastInsertId = session.lastInsertId;
    long foundRows = session.foundRows;
    long rowCount = session.rowCount;
    Conditions previousConditions = session.previousConditions;
    // Its statements share their caller's time.
    session.context.now();
    Transactions.Level outer = session.transactions.descend();
    try {
      restriction = activation.code.program().kind();
      return run(activation, invoker);
    } finally {
      restriction = outerRestriction;
      session.lastInsertId = lastInsertId;
      session.foundRows = foundRows;
      session.rowCount = rowCount;
      session.previousConditions = previousConditions;
      session.transactions.returnTo(outer);
    }
  }

  private Constant run(Activation activation, Identity invoker) {
    Identity identity =
        activation.code.program() instanceof Routine routine && routine.traits().runsAsInvoker()
            ? invoker
            : activation.definer;

    int outerNesting = nesting;
    if (outerNesting == MAX_NESTING) {
      throw new SqlException(ErrorCode.STACK_OVERRUN);
    }
    Execution caller = innermost;
    try {
      nesting++;
      activation.running = true;
      activation.execution.caller = caller;
      innermost = activation.execution;
      return activation.runAs(identity);
    } finally {
      nesting = outerNesting;
      activation.running = false;
      innermost = caller;
      if (activation.frame.values().areLarge()) {
        noteLargeValues();
      }
    }
  }

  /**
   * Frames and operators keep their buffers, at the size of the largest value that they have seen.
   */
  void noteLargeValues() {
    holdsLargeValues = true;
  }

  /** To be called when the client's statement has ended. */
  void endStatement() {
    if (holdsLargeValues) {
      forget();
    }
  }

  /** Passes the rows of a program's statement on to the client. */
  void send(Result rows, Program program) {
    if (receiver == null) {
      throw new SqlException(ErrorCode.RESULTS_NOT_WANTED, program.label());
    }
    receiver.accept(rows);
  }
}
