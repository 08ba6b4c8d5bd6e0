package dev.quarry.parser;

import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Dcl;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Show;
import dev.quarry.parser.ast.Statement;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import org.jspecify.annotations.Nullable;

/** Which statements a stored program may hold, and which only a procedure or an event may. */
final class ProgramRules {
  private ProgramRules() {}

  static void checkAllowed(Statement statement) {
    String forbidden = null;
    if (statement instanceof Control.Use) {
      forbidden = "USE";
    } else if (statement instanceof Control.LockTables) {
      forbidden = "LOCK";
    } else if (statement instanceof Control.UnlockTables) {
      forbidden = "UNLOCK";
    } else if (statement instanceof Dml.LoadData) {
      forbidden = "LOAD DATA";
    } else if (statement instanceof Ddl.CreateView view && view.mode() == Ddl.ViewMode.ALTER) {
      forbidden = "ALTER VIEW";
    } else if (statement instanceof Ddl.Maintain maintain
        && maintain.operation() == Ddl.Operation.CHECK) {
      forbidden = "CHECK";
    }
    if (forbidden != null) {
      throw new SqlException(ErrorCode.NOT_ALLOWED_IN_PROGRAM, forbidden);
    }
  }

  /** Null for a statement that can be a part of another. */
  static Body.@Nullable Effect effectOf(Statement statement) {
    if (statement instanceof Invocation.Prepare
        || statement instanceof Invocation.Execute
        || statement instanceof Invocation.Deallocate) {
      return Body.Effect.DYNAMIC_SQL;
    } else if (returnsRows(statement)) {
      return Body.Effect.RESULTS;
    } else if (statement instanceof Control.SetVariables set) {
      return set.settings().get(0) instanceof Control.SystemSetting setting
              && setting.name().equals("autocommit")
          ? Body.Effect.AUTOCOMMIT
          : null;
    } else if (statement instanceof Control.FlushTables
        || statement instanceof Control.FlushPrivileges) {
      return Body.Effect.FLUSH;
    } else if (statement instanceof Control.ResetPersist) {
      return Body.Effect.RESET;
    }
    return endsTransaction(statement) ? Body.Effect.COMMIT : null;
  }

  private static boolean returnsRows(Statement statement) {
    return statement instanceof Query
        || statement instanceof Invocation.CountedSelect
        || statement instanceof Show
        || statement instanceof Control.Backup
        || statement instanceof Ddl.Maintain
        || statement instanceof Dcl.ShowGrants
        || statement instanceof Dcl.ShowCreate;
  }

  private static boolean endsTransaction(Statement statement) {
    return (statement instanceof Ddl ddl && !ddl.isOfTemporaryTables())
        || statement instanceof Dcl
        || statement instanceof Control.Begin
        || statement instanceof Control.Commit
        || statement instanceof Control.Rollback;
  }
}
