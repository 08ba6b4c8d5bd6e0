package dev.quarry.engine;

import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.engine.system.TextRows;
import dev.quarry.expression.Constant;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.PlannedStatement;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.function.Function;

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
      Function<TableName, PlannedStatement> readingOf) {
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
      locks.lock(lock.locks(), readingOf);
    } else if (statement instanceof Control.UnlockTables) {
      locks.unlock();
    } else if (statement instanceof Control.FlushTables flush) {
      locks.flush(flush, readingOf);
    } else if (statement instanceof Control.Use use) {
      session.useDatabase(use.database());
    } else if (statement instanceof Control.SetVariables set) {
      if (execution.inProgram) {
        session.requireBlocking(); // the program could not be started again after it
      }
      new VariableStatements(session).set(set.settings(), evaluate);
    } else if (statement instanceof Control.SetTransaction set) {
      new VariableStatements(session).setTransaction(set);
    } else if (statement instanceof Control.ResetPersist reset) {
      new VariableStatements(session).resetPersisted(reset);
    } else if (statement instanceof Control.FlushPrivileges) {
      // Changes to accounts hold at once.
      session.identity.require(Need.onServer(Privilege.RELOAD));
    } else if (statement instanceof Control.Backup backup) {
      TextRows rows = new BackupStatement(session).run(backup);
      execution.returnRows(rows.resultColumns(), rows.rows());
      return;
    } else if (statement instanceof Control.Kill kill) {
      session.requireBlocking();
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

  private void kill(long id, boolean queryOnly) {
    Session victim = session.engine.sessions.get(id);
    if (victim == null) {
      throw new SqlException(ErrorCode.NO_SUCH_THREAD, id);
    }
    AccountName owner = victim.identity().account();
    if (!owner.user().equals(session.identity.account().user())) {
      if (!session.isConnectionAdmin()) {
        throw new SqlException(ErrorCode.KILL_DENIED, id);
      }
      session.identity.requireRankOf(owner);
    }
    if (queryOnly) {
      victim.cancel();
    } else {
      victim.kill();
    }
    session.context.checkCancelled();
  }
}
