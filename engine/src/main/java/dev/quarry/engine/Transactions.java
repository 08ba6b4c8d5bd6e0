package dev.quarry.engine;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.CatalogSession;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.kv.Isolation;
import dev.quarry.kv.Transaction;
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
  private final List<NamedSavepoint> savepoints = new ArrayList<>();
  private boolean autocommit;
  private Isolation sessionIsolation = Isolation.REPEATABLE_READ;
  private boolean sessionReadOnly;

  /** Set for one transaction only, by SET TRANSACTION or START TRANSACTION. */
  private @Nullable Isolation isolationOverride;

  private @Nullable Boolean readOnlyOverride;

  /** Whether a transaction lasts beyond the running statement. */
  private boolean open;

  private boolean inStatement;

  private record NamedSavepoint(String name, Transaction.Savepoint point) {}

  Transactions(Catalog schema, BooleanSupplier cancelled) {
    store = schema.store().newTransaction();
    store.setCancellation(cancelled);
    catalog = schema.newSession(store, cancelled);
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
    return level.equals("REPEATABLE-READ") ? Isolation.REPEATABLE_READ : Isolation.READ_COMMITTED;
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
    readOnlyOverride = readOnly == null ? readOnlyOverride : readOnly;
    start();
    open = true;
    if (takeSnapshot) {
      store.snapshot();
    }
  }

  private void start() {
    store.setIsolation(isolationOverride != null ? isolationOverride : sessionIsolation);
    readOnlyOverride = readOnlyOverride != null ? readOnlyOverride : sessionReadOnly;
  }

  /** Starts a statement that uses tables, and a transaction if none is open. */
  void beginStatement() {
    if (!open) {
      start();
      open = !autocommit;
    }
    inStatement = true;
    store.beginStatement();
  }

  void checkWritable() {
    if (readOnlyOverride != null ? readOnlyOverride : sessionReadOnly) {
      throw new SqlException(ErrorCode.READ_ONLY_TRANSACTION);
    }
  }

  CompletableFuture<Void> endStatement() {
    CompletableFuture<Void> durable = open || !inStatement ? DURABLE : commit();
    inStatement = false;
    return durable;
  }

  /** Undoes the statement so that it can run again, with the locks that it has got. */
  void suspendStatement() {
    if (inStatement) {
      store.rollbackStatement();
    }
    inStatement = false;
  }

  void failStatement(boolean wholeTransaction) {
    if (open && !wholeTransaction) {
      suspendStatement();
    } else {
      rollback();
    }
  }

  CompletableFuture<Void> commit() {
    CompletableFuture<Void> durable = store.commit();
    end(true);
    return durable;
  }

  /** Commits the open transaction, if there is one, as some statements do before they run. */
  void commitAndWait() {
    if (open) {
      store.commitAndWait();
      end(true);
    }
  }

  void rollback() {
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
    if (!open && autocommit) {
      return;
    }
    beginStatement();
    savepoints.removeIf(savepoint -> savepoint.name.equalsIgnoreCase(name));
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
    for (int i = 0; i < savepoints.size(); i++) {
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
}
