package dev.quarry.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Warning;
import dev.quarry.operators.RowLimit;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.Query;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Parameters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out the statements that run another: SELECT ... INTO, DO, PREPARE and their like. */
final class Invocations {
  /** MySQL's default {@code max_prepared_stmt_count}. */
  private static final int MAX_PREPARED = 16_382;

  private final SessionState session;
  private final Execution execution;
  private Parameters lastParameters = new Parameters(0);
  private final Statements statements;

  Invocations(SessionState session, Execution execution, Statements statements) {
    this.session = session;
    this.execution = execution;
    this.statements = statements;
  }

  void run(Invocation statement, Arguments arguments, @Nullable String database) {
    if (statement instanceof Invocation.SelectInto into) {
      statements.runKept(into.query(), arguments, database);
      assign(into.variables(), arguments);
    } else if (statement instanceof Invocation.Call call) {
      session.programs.call(call, statements, execution, arguments, database);
    } else if (statement instanceof Invocation.Export export) {
      new Exports(session, execution)
          .run(
              export.file(),
              () -> statements.runPlanned(export.query(), null, arguments, database));
    } else if (statement instanceof Invocation.CountedSelect counted) {
      Query.Limit limit = counted.query().outermostLimit();
      RowLimit rows = statements.rowLimit(limit, arguments);
      statements.runPlanned(counted.query().withLimit(null), null, arguments, database);
      execution.countRowsBeyond(rows);
    } else if (statement instanceof Invocation.Prepare prepare) {
      prepare(prepare.name(), statements.evaluate(prepare.text(), arguments, database));
    } else if (statement instanceof Invocation.Execute execute) {
      execute(find(execute.name(), "EXECUTE"), execute.variables());
    } else {
      String name = ((Invocation.Deallocate) statement).name();
      find(name, "DEALLOCATE PREPARE");
      session.memory.drop(session.prepared.remove(name));
    }
  }

  /** Reads the running query's one row into variables. DO names none, and takes any row. */
  private void assign(List<Expr> variables, Arguments arguments) {
    List<ResultColumn> columns = execution.columns();
    if (!variables.isEmpty() && variables.size() != columns.size()) {
      throw new SqlException(ErrorCode.WRONG_NUMBER_OF_COLUMNS);
    }
    Constant[] first = new Constant[variables.size()];
    long rows = 0;
    Chunk chunk;
    while (rows <= 1 && (chunk = execution.pull()) != null) {
      for (int i = 0; rows == 0 && i < first.length; i++) {
        first[i] = new Constant(chunk.column(i).boxed(0), columns.get(i).type());
      }
      rows += chunk.size();
    }
    // Only now, since the query may read them.
    for (int i = 0; rows > 0 && i < first.length; i++) {
      session.assign(variables.get(i), first[i], arguments);
    }
    if (rows > 1) {
      throw new SqlException(ErrorCode.TOO_MANY_ROWS);
    } else if (rows == 0) {
      session.context.report(Warning.Level.WARNING, ErrorCode.NO_DATA);
    }
    execution.returnNoRows(variables.isEmpty() ? 0 : rows);
  }

  private void prepare(String name, Constant text) {
    if (session.prepared.containsKey(name)) {
      find(name, "PREPARE");
    }
    session.memory.drop(session.prepared.remove(name));
    if (session.prepared.size() == MAX_PREPARED) {
      throw new SqlException(ErrorCode.TOO_MANY_PREPARED_STATEMENTS, MAX_PREPARED);
    }
    byte[] sql = text.value() instanceof byte[] bytes ? bytes : text.toString().getBytes(UTF_8);
    PreparedStatement prepared = statements.prepare(sql, 0, sql.length);
    session.memory.keep(prepared);
    session.prepared.put(name, prepared);
  }

  private PreparedStatement find(String name, String command) {
    PreparedStatement found = session.prepared.get(name);
    if (found == null) {
      throw new SqlException(ErrorCode.UNKNOWN_STATEMENT, name, command);
    } else if (found.running) {
      throw new SqlException(ErrorCode.RECURSIVE_PREPARED_STATEMENT);
    }
    return found;
  }

  private void execute(PreparedStatement prepared, List<String> variables) {
    // Not when a statement returns, since its rows are computed later.
    lastParameters.forgetIfLarge();
    Parameters parameters = prepared.parameters();
    lastParameters = parameters;
    if (variables.size() != parameters.count()) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "EXECUTE");
    }
    for (int i = 0; i < variables.size(); i++) {
      Constant value =
          session.context.userVariables().getOrDefault(variables.get(i), Constant.NULL);
      parameters
          .set(i, value.value() == null ? SqlType.NULL : value.type())
          .appendBoxed(value.value());
    }
    try {
      prepared.running = true;
      statements.run(prepared);
    } finally {
      prepared.running = false;
    }
    execution.outputs.forEach(
        output -> session.setUserVariable(variables.get(output.marker()), output.value()));
    execution.outputs.clear();
  }
}
