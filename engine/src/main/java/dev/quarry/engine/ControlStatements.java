package dev.quarry.engine;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Constant;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Carries out the statements about the connection and its transaction. */
final class ControlStatements {
  private final SessionState session;
  private final Execution execution;
  private final Transactions transactions;
  private final LockStatements locks;

  ControlStatements(SessionState session, Execution execution) {
    this.session = session;
    this.execution = execution;
    transactions = session.transactions;
    locks = new LockStatements(session);
  }

  void run(
      Control statement,
      Function<Expr, Constant> evaluate,
      Function<TableName, List<Relation>> relationsOf) {
    if (statement instanceof Control.Begin begin) {
      begin(begin);
    } else if (statement instanceof Control.Commit commit && commit.chain()) {
      session.requireBlocking();
      transactions.chain(transactions::commitAndWait);
    } else if (statement instanceof Control.Rollback rollback && rollback.chain()) {
      transactions.chain(transactions::rollback);
    } else if (statement instanceof Control.Commit) {
      execution.setDurable(transactions.commit());
    } else if (statement instanceof Control.Rollback) {
      transactions.rollback();
    } else if (statement instanceof Control.Savepoint savepoint) {
      transactions.setSavepoint(savepoint.name());
    } else if (statement instanceof Control.RollbackToSavepoint savepoint) {
      session.requireBlocking();
      transactions.rollbackTo(savepoint.name());
    } else if (statement instanceof Control.ReleaseSavepoint savepoint) {
      transactions.release(savepoint.name());
    } else if (statement instanceof Control.LockTables lock) {
      locks.lock(lock.locks(), relationsOf);
    } else if (statement instanceof Control.UnlockTables) {
      locks.unlock();
    } else if (statement instanceof Control.FlushTables flush) {
      locks.flush(flush, relationsOf);
    } else if (statement instanceof Control.Use use) {
      session.useDatabase(use.database());
    } else if (statement instanceof Control.SetVariables set) {
      set(set.settings(), evaluate);
    } else if (statement instanceof Control.SetTransaction set) {
      setTransaction(set);
    } else if (statement instanceof Control.Kill kill) {
      kill(toCount(evaluate.apply(kill.connection())), kill.queryOnly());
    }
    execution.setAffectedRows(0);
  }

  private void begin(Control.Begin begin) {
    if (transactions.isOpen()) {
      // The new transaction's snapshot must hold the commit of the old.
      session.requireBlocking();
      transactions.commitAndWait();
    }
    transactions.begin(begin.readOnly(), begin.consistentSnapshot());
  }

  private static long toCount(Constant number) {
    if (number.value() instanceof Long value && number.type().kind().isInteger()) {
      return value < 0 ? Long.MAX_VALUE : value;
    }
    throw new SqlException(ErrorCode.WRONG_ARGUMENTS, number);
  }

  /** All values are computed and checked before any takes effect. */
  private void set(List<Control.Setting> settings, Function<Expr, Constant> evaluate) {
    session.requireBlocking();
    Variables own = session.variables();
    Long lastInsertId = null;
    Map<String, Constant> users = new HashMap<>();
    List<UnaryOperator<Variables>> globalChanges = new ArrayList<>();
    for (Control.Setting setting : settings) {
      if (setting instanceof Control.UserSetting user) {
        users.put(user.name(), evaluate.apply(new Expr.Operation("as variable", user.value())));
      } else if (setting instanceof Control.NamesSetting names) {
        own = own.withNames(Variables.names(names.characterSet(), names.collation()));
      } else if (setting instanceof Control.CharacterSetSetting client) {
        Database database =
            session.database == null
                ? null
                : session.engine.catalog.schema().database(session.database);
        Collation collation =
            database == null ? Collation.UTF8MB4_0900_AI_CI : database.collation();
        own =
            own.withNames(Variables.names(client.characterSet(), null))
                .with(SystemVariable.COLLATION_CONNECTION, collation.sqlName());
      } else if (setting instanceof Control.SystemSetting system) {
        SystemVariable variable = SystemVariable.named(system.name());
        boolean global = system.scope() == VariableScope.GLOBAL;
        Variables defaults = global ? Variables.DEFAULTS : session.engine.globals();
        Object value =
            system.value() == null
                ? defaults.get(variable)
                : variable.accept(evaluate.apply(system.value()));
        if (global && (variable.isLastInsertId() || variable == SystemVariable.INSERT_ID)) {
          throw new SqlException(ErrorCode.SESSION_VARIABLE, variable.sqlName());
        } else if (variable.isLastInsertId()) {
          lastInsertId = (Long) requireNonNull(value);
        } else if (global) {
          globalChanges.add(variables -> variables.with(variable, value));
        } else if (variable.isGlobal()) {
          throw new SqlException(ErrorCode.GLOBAL_VARIABLE, variable.sqlName());
        } else if (system.scope() == VariableScope.UNSTATED
            && variable == SystemVariable.TRANSACTION_ISOLATION) {
          // Written as @@name, these two mean what SET TRANSACTION does.
          transactions.configureNext((String) value, null);
        } else if (system.scope() == VariableScope.UNSTATED
            && variable == SystemVariable.TRANSACTION_READ_ONLY) {
          transactions.configureNext(null, Objects.equals(value, 1L));
        } else {
          own = own.with(variable, value);
        }
      }
    }
    if (own.isOn(SystemVariable.AUTOCOMMIT) && !transactions.isAutocommit()) {
      transactions.commitAndWait();
    }
    session.setVariables(own);
    if (lastInsertId != null) {
      session.lastInsertId = lastInsertId;
    }
    users.forEach(session::setUserVariable);
    globalChanges.forEach(session.engine::changeGlobals);
  }

  private void setTransaction(Control.SetTransaction set) {
    String level =
        set.isolation() == null
            ? null
            : (String) SystemVariable.TRANSACTION_ISOLATION.accept(Constant.of(set.isolation()));
    Boolean readOnly = set.readOnly();
    UnaryOperator<Variables> change =
        old -> {
          Variables changed =
              level == null ? old : old.with(SystemVariable.TRANSACTION_ISOLATION, level);
          return readOnly == null
              ? changed
              : changed.with(SystemVariable.TRANSACTION_READ_ONLY, readOnly ? 1L : 0L);
        };
    switch (set.scope()) {
      case UNSTATED -> transactions.configureNext(level, readOnly);
      case SESSION -> session.setVariables(change.apply(session.variables()));
      case GLOBAL -> session.engine.changeGlobals(change);
    }
  }

  private void kill(long id, boolean queryOnly) {
    Session victim = session.engine.sessions.get(id);
    if (victim == null) {
      throw new SqlException(ErrorCode.NO_SUCH_THREAD, id);
    }
    if (queryOnly) {
      victim.cancel();
    } else {
      victim.kill();
    }
    session.context.checkCancelled();
  }
}
