package dev.quarry.engine;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.lock.Claim;
import dev.quarry.catalog.lock.SessionLocks;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.PlannedStatement;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Carries out LOCK TABLES, UNLOCK TABLES and FLUSH TABLES. */
final class LockStatements {
  private final SessionState session;
  private final Transactions transactions;
  private final SessionLocks locks;

  LockStatements(SessionState session) {
    this.session = session;
    transactions = session.transactions;
    locks = transactions.catalog().locks();
  }

  /**
   * Replaces the locks that the session has.
   *
   * @param readingOf plans a query on a table or view, or fails if there is none of that name
   */
  void lock(List<Control.TableLock> wanted, Function<TableName, PlannedStatement> readingOf) {
    session.requireBlocking();
    Set<String> aliases = new HashSet<>();
    for (Control.TableLock lock : wanted) {
      session.definitionNeeds(session.database).requireToLock(lock.name());
      String alias = Objects.requireNonNullElse(lock.alias(), lock.name().name());
      if (!aliases.add(lock.name().databaseOr(session.database) + "." + alias)) {
        throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, alias);
      }
    }
    transactions.commitAndWait();
    Map<Boolean, Set<SchemaName>> names;
    try {
      // The schema may change during the wait.
      do {
        locks.unlockTables();
        names = resolve(wanted, readingOf);
        if (names.containsKey(true)) {
          transactions.checkWritable();
        }
        locks.lockTables(
            new Claim(names.getOrDefault(true, Set.of()), names.getOrDefault(false, Set.of())));
      } while (!names.equals(resolve(wanted, readingOf)));
    } catch (SqlException e) {
      locks.unlockTables();
      throw e;
    }
    awaitEarlierCommits();
  }

  /** The names to lock, by whether it is for writing. */
  private Map<Boolean, Set<SchemaName>> resolve(
      List<Control.TableLock> wanted, Function<TableName, PlannedStatement> readingOf) {
    Map<Boolean, Set<SchemaName>> names = new HashMap<>();
    for (Control.TableLock lock : wanted) {
      PlannedStatement reading = readingOf.apply(lock.name());
      for (Relation relation : reading.relations()) {
        if (relation instanceof Table table && table.isSystem()) {
          throw new SqlException(
              ErrorCode.DATABASE_ACCESS_DENIED,
              session.identity.account().user(),
              session.identity.account().host(),
              table.database());
        }
        // A temporary table's name may also be that of a table which others use.
        if (!(relation instanceof Table table && table.isTemporary())) {
          names
              .computeIfAbsent(lock.write(), write -> new HashSet<>())
              .add(SchemaName.of(relation));
        }
      }
      session.definitionNeeds(session.database).requireToLockThroughViews(reading.needs());
    }
    return names;
  }

  void unlock() {
    if (locks.hasLockedTables()) {
      session.requireBlocking();
      transactions.commitAndWait();
    }
    locks.unlockAll();
  }

  void flush(Control.FlushTables flush, Function<TableName, PlannedStatement> readingOf) {
    session.requireBlocking();
    session.identity.require(Need.onServer(Privilege.RELOAD, Privilege.FLUSH_TABLES));
    transactions.commitAndWait();
    if (flush.withReadLock()) {
      locks.checkNoTablesLocked();
      if (flush.names().isEmpty()) {
        locks.lockDatabase();
      } else {
        lock(
            flush.names().stream().map(name -> new Control.TableLock(name, null, false)).toList(),
            readingOf);
      }
    }
    awaitEarlierCommits();
  }

  /** A commit lets go of its tables before plain reads can see it. */
  private void awaitEarlierCommits() {
    session.engine.catalog.store().sync();
  }
}
