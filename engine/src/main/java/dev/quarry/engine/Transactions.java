package dev.quarry.engine;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.CatalogSession;
import dev.quarry.catalog.lock.SessionLocks;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.kv.Isolation;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.WouldBlock;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Decides where a session's transactions start and end, as MySQL does. */
final class Transactions {
  private static final CompletableFuture<Void> DURABLE = CompletableFuture.completedFuture(null);

  private final Transaction store;
  private final CatalogSession catalog;
  private final SessionLocks locks;

  /** Fails while the server is read-only for this session. */
  private final Runnable serverCheck;

  private final List<NamedSavepoint> savepoints = new ArrayList<>();
  private boolean autocommit;
  private Isolation sessionIsolation = Isolation.REPEATABLE_READ;
  private boolean sessionReadOnly;

  /** Set for one transaction only: by SET TRANSACTION, or else when it starts. */
  private @Nullable Isolation isolationOverride;

  private @Nullable Boolean readOnlyOverride;

  /** Whether a transaction lasts beyond the running statement. */
  private boolean open;

  private boolean inStatement;

  /** Whether a procedure is running, which goes on while its commits are being synced. */
  private boolean overlapping;

  /** Completes when all of those commits are durable. */
  private CompletableFuture<Void> overlapped = DURABLE;

  /** Whether a function or a trigger is running, whose statements are parts of their caller. */
  private boolean nested;

  /** The savepoints before this one belong to its callers. */
  private int firstOwnSavepoint;

  /** What to return to after a function or a trigger. */
  record Level(boolean nested, int firstOwnSavepoint, Transaction.Savepoint statementStart) {}

  private record NamedSavepoint(String name, Transaction.Savepoint point) {}

  Transactions(Catalog schema, BooleanSupplier cancelled, Runnable serverCheck) {
    this.serverCheck = serverCheck;
    store = schema.store().newTransaction();
    store.setCancellation(cancelled);
    store.expectWaitsForCommits(true);
    catalog = schema.newSession(store, cancelled);
    locks = catalog.locks();
  }

  Transaction store() {
    return store;
  }

  CatalogSession catalog() {
    return catalog;
  }

  void configure(Variables variables) {
    autocommit = variables.isOn(SystemVariable.AUTOCOMMIT);
    sessionIsolation = isolationNamed(variables.text(SystemVariable.TRANSACTION_ISOLATION));
    sessionReadOnly = variables.isOn(SystemVariable.TRANSACTION_READ_ONLY);
    store.setLockTimeout(
        Duration.ofSeconds(variables.number(SystemVariable.INNODB_LOCK_WAIT_TIMEOUT)));
    catalog.setLockTimeout(Duration.ofSeconds(variables.number(SystemVariable.LOCK_WAIT_TIMEOUT)));
  }

  private static Isolation isolationNamed(String level) {
    return switch (level) {
      case "SERIALIZABLE" -> Isolation.SERIALIZABLE;
      case "REPEATABLE-READ" -> Isolation.REPEATABLE_READ;
      default -> Isolation.READ_COMMITTED;
    };
  }

  /**
   * The level of the next statement. A lone read is serializable without locks, since it has a
   * snapshot.
   */
  Isolation isolation() {
    Isolation level = isolationOverride != null ? isolationOverride : sessionIsolation;
    return level == Isolation.SERIALIZABLE && autocommit && !open
        ? Isolation.REPEATABLE_READ
        : level;
  }

  boolean isOpen() {
    return open;
  }

  boolean isAutocommit() {
    return autocommit;
  }

  /** SET TRANSACTION without a scope. */
  void configureNext(@Nullable String isolation, @Nullable Boolean readOnly) {
    if (open) {
      throw new SqlException(ErrorCode.TRANSACTION_IN_PROGRESS);
    }
    isolationOverride = isolation == null ? isolationOverride : isolationNamed(isolation);
    readOnlyOverride = readOnly == null ? readOnlyOverride : readOnly;
  }

  void begin(@Nullable Boolean readOnly, boolean takeSnapshot) {
    locks.unlockTables();
    readOnlyOverride = readOnly == null ? readOnlyOverride : readOnly;
    start();
    open = true;
    if (takeSnapshot) {
      store.snapshot();
    }
  }

  /** Ends the transaction, and begins another like it. */
  void chain(Runnable ending) {
    Isolation level = isolationOverride;
    Boolean readOnly = readOnlyOverride;
    ending.run();
    isolationOverride = level;
    begin(readOnly, false);
  }

  private void start() {
    isolationOverride = isolationOverride != null ? isolationOverride : sessionIsolation;
    store.setIsolation(isolationOverride);
    readOnlyOverride = readOnlyOverride != null ? readOnlyOverride : sessionReadOnly;
  }

  /** Starts a statement that uses tables, and a transaction if none is open. */
  void beginStatement() {
    if (nested && inStatement) {
      return;
    }
    if (!open) {
      start();
      open = !autocommit;
    }
    inStatement = true;
    store.beginStatement();
  }

  /**
   * Runs a procedure. Nobody hears of its commits before it ends, or before {@link
   * #awaitOverlapped}. Where the session may not block, it is the caller who must wait for them.
   */
  CompletableFuture<Void> overlapCommits(Runnable procedure) {
    if (overlapping || nested) {
      procedure.run();
      return DURABLE;
    }
    overlapping = true;
    try {
      procedure.run();
      return overlapped;
    } finally {
      overlapping = false;
      store.expectWaitsForCommits(true);
      CompletableFuture<Void> last = overlapped;
      overlapped = DURABLE;
      if (store.mayBlock()) {
        StoreException.await(last);
      }
    }
  }

  /** Whether ending the running statement's own transaction would lose nothing but its work. */
  boolean canStartAfresh() {
    return !nested && (open || (isolationOverride == null && readOnlyOverride == null));
  }

  /** To be called before a procedure does what others could notice. */
  void awaitOverlapped() {
    StoreException.await(overlapped);
  }

  boolean isNested() {
    return nested;
  }

  /**
   * Makes the statements that follow parts of the running one. Each can be undone alone, and none
   * commits.
   */
  Level descend() {
    Level outer =
        new Level(
            nested, firstOwnSavepoint, inStatement ? store.statementStart() : store.savepoint());
    nested = true;
    firstOwnSavepoint = savepoints.size();
    store.beginInnerStatement();
    return outer;
  }

  void returnTo(Level outer) {
    if (savepoints.size() > firstOwnSavepoint) {
      savepoints.subList(firstOwnSavepoint, savepoints.size()).clear();
    }
    nested = outer.nested;
    firstOwnSavepoint = outer.firstOwnSavepoint;
    store.resumeStatement(outer.statementStart);
  }

  private void checkNotNested() {
    if (nested) {
      throw new SqlException(ErrorCode.COMMIT_IN_FUNCTION);
    }
  }

  void checkWritable() {
    if (readOnlyOverride != null ? readOnlyOverride : sessionReadOnly) {
      throw new SqlException(ErrorCode.READ_ONLY_TRANSACTION);
    }
  }

  /** Lets the running statement write, once no connection holds the global read lock. */
  void beginWrite() {
    checkWritable();
    serverCheck.run();
    locks.beginWrite(store.mayBlock());
  }

  /** As {@link CatalogSession#use}, for a table that the statement names. */
  boolean use(Table table, boolean writing) {
    // LOCK TABLES need not have named what triggers and functions use.
    if (locks.hasLockedTables() && !table.isTemporary() && !nested) {
      locks.checkLocked(SchemaName.of(table), writing);
      if (writing) {
        store.expectNoRivals();
      }
    }
    return catalog.use(table, writing);
  }

  /** Under LOCK TABLES, a view must have been locked itself. */
  void use(View view) {
    if (locks.hasLockedTables() && !nested) {
      locks.checkLocked(SchemaName.of(view), false);
    }
  }

  CompletableFuture<Void> endStatement() {
    if (nested) {
      store.beginInnerStatement();
      return DURABLE;
    }
    if (inStatement) {
      catalog.endStatement();
      if (open) {
        store.endStatement();
      }
    }
    CompletableFuture<Void> durable = open || !inStatement ? DURABLE : commit();
    locks.endStatement();
    inStatement = false;
    return durable;
  }

  /** Undoes the statement so that it can run again, with the locks that it has got. */
  void suspendStatement() {
    if (nested) {
      store.rollbackStatement();
      return;
    }
    if (inStatement) {
      store.rollbackStatement();
    }
    locks.endStatement();
    inStatement = false;
  }

  void failStatement(boolean wholeTransaction) {
    if (nested || (open && !wholeTransaction)) {
      suspendStatement();
    } else {
      rollback();
    }
  }

  /** A commit that fails ends the transaction too. */
  CompletableFuture<Void> commit() {
    checkNotNested();
    CompletableFuture<Void> durable;
    boolean writes = store.hasWrites();
    try {
      if (writes) {
        serverCheck.run();
        locks.beginWrite(store.mayBlock());
      }
      durable = store.commit();
    } catch (WouldBlock signal) {
      throw signal;
    } catch (RuntimeException | Error failure) {
      rollback();
      throw failure;
    }

    end(true);
    if (!overlapping) {
      return durable;
    }
    // Most procedures commit once, which is quickest on their own thread.
    if (writes) {
      store.expectWaitsForCommits(false);
    }
    if (!overlapped.isCompletedExceptionally()
        && (!durable.isDone() || durable.isCompletedExceptionally())) {
      overlapped = CompletableFuture.allOf(overlapped, durable);
    }
    return overlapped.isCompletedExceptionally() ? overlapped : DURABLE;
  }

  /** Commits the open transaction, if there is one, as some statements do before they run. */
  void commitAndWait() {
    checkNotNested();
    if (open) {
      StoreException.await(commit());
    }
    awaitOverlapped();
  }

  void rollback() {
    checkNotNested();
    store.rollback();
    end(false);
  }

  private void end(boolean committed) {
    catalog.endTransaction(committed);
    savepoints.clear();
    isolationOverride = null;
    readOnlyOverride = null;
    open = false;
    inStatement = false;
  }

  void setSavepoint(String name) {
    if (!open && autocommit && !nested) {
      return;
    }
    beginStatement();
    savepoints
        .subList(firstOwnSavepoint, savepoints.size())
        .removeIf(savepoint -> savepoint.name.equalsIgnoreCase(name));
    savepoints.add(new NamedSavepoint(name, store.savepoint()));
  }

  void rollbackTo(String name) {
    int index = indexOf(name);
    store.rollbackTo(savepoints.get(index).point);
    savepoints.subList(index + 1, savepoints.size()).clear();
  }

  void release(String name) {
    savepoints.subList(indexOf(name), savepoints.size()).clear();
  }

  private int indexOf(String name) {
    for (int i = firstOwnSavepoint; i < savepoints.size(); i++) {
      if (savepoints.get(i).name.equalsIgnoreCase(name)) {
        return i;
      }
    }
    throw new SqlException(ErrorCode.DOES_NOT_EXIST, "SAVEPOINT", name);
  }

  void close() {
    rollback();
    catalog.close();
  }

  /** Commits the open transaction, and then makes a change that commits by itself. */
  void writeApart(Runnable change) {
    commitAndWait();
    try {
      beginWrite();
      change.run();
    } finally {
      rollback();
    }
  }
}
