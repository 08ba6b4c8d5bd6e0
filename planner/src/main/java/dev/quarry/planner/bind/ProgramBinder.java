package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.program.Routine;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.physical.StoredFunction;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds calls of stored functions, and the variables of the program that a statement is in. */
final class ProgramBinder {
  private static final int MAX_NAME_LENGTH = 64;

  private ProgramBinder() {}

  static Expression variable(Expr.Local local, Binding binding) {
    return Functions.asStored(binding.context.variable(local.slot()));
  }

  /** The stored function that a plain call means, or null if it means a built-in one. */
  static @Nullable TableName functionOf(Expr.Operation call, Environment environment) {
    String database = environment.database();
    String name = call.spelling();
    return database == null
            || name == null
            || environment
                    .binding()
                    .context
                    .schema()
                    .program(new ProgramName(ProgramKind.FUNCTION, database, name))
                == null
            || Functions.isBuiltIn(call.name())
        ? null
        : new TableName(database, name);
  }

  static Expression call(
      Expr written, TableName function, List<Expression> arguments, QueryBlock block) {
    Binding binding = block.environment.binding();
    ProgramName name =
        new ProgramName(ProgramKind.FUNCTION, function.databaseOr(null), function.name());
    binding.needs.toExecute(name);
    if (!(binding.context.schema().program(name) instanceof Routine routine)) {
      throw missing(name.database(), function.name());
    }
    routine.checkArgumentCount(arguments.size());
    if (binding.resolutions != null && binding.viewsBeingBound.isEmpty()) {
      binding.resolutions.addFunction(written, routine);
    }
    binding.callsStoredFunction = true;
    boolean repeatable = routine.traits().deterministic() && choosesRows(block);
    StoredFunction callee = new StoredFunction(routine, binding.needs.definer(), repeatable);
    return new FunctionCall(callee, arguments, requireNonNull(routine.returns()));
  }

  static SqlException missing(String database, String name) {
    if (name.length() > MAX_NAME_LENGTH) {
      return new SqlException(ErrorCode.IDENTIFIER_TOO_LONG, name);
    }
    return new SqlException(ErrorCode.DOES_NOT_EXIST, ProgramKind.FUNCTION, database + "." + name);
  }

  /**
   * Only there does MySQL take DETERMINISTIC at its word, so that a call can be the key of a lookup
   * or a join. Many a function that says so draws the next number of a sequence, and what is shown
   * or stored must be a call of its own.
   */
  private static boolean choosesRows(QueryBlock block) {
    for (QueryBlock outer = block.environment.outer();
        outer != null;
        outer = outer.environment.outer()) {
      if (outer.guards.isInBranch()) {
        return false; // a key would be computed even for the rows that take another branch
      }
    }
    return block.clause == Clause.WHERE
        || block.clause == Clause.ON
        || block.environment.outer() != null;
  }
}
