package dev.quarry.catalog;

import dev.quarry.catalog.lock.SessionLocks;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** One connection's dealings with the catalog. Used by one thread at a time. */
public final class CatalogSession implements AutoCloseable {
  private final Catalog catalog;
  private final Transaction transaction;
  private final BooleanSupplier cancelled;
  private final SessionLocks locks;
  private final List<Written> written = new ArrayList<>();
  private final TemporaryTables temporary;

  /**
   * By storage id, the states of the tables that only this session knows: temporary ones, and any
   * that it is filling.
   */
  private final Map<Integer, TableState> ownStates = new HashMap<>();

  /** What the open transaction has done to one table. */
  private static final class Written {
    final TableState state;
    long addedRows;
    long modifiedRows;
    long autoIncrement;

    Written(TableState state) {
      this.state = state;
    }
  }

  CatalogSession(Catalog catalog, Transaction transaction, BooleanSupplier cancelled) {
    this.catalog = catalog;
    this.transaction = transaction;
    this.cancelled = cancelled;
    locks =
        new SessionLocks(
            catalog.locks, catalog.globalReadLock, catalog.store().cluster(), cancelled);
    temporary = new TemporaryTables(catalog);
  }

  public Catalog catalog() {
    return catalog;
  }

  /** The current schema, with the session's temporary tables. */
  public Schema schema() {
    return temporary.schema();
  }

  public Collection<Table> temporaryTables() {
    return temporary.tables().values();
  }

  public TableState state(Table table) {
    TableState own = ownStates.get(table.clusteredKey().storageId());
    return own != null ? own : catalog.state(table);
  }

  public TableStatistics statistics(Table table) {
    return table.isTemporary() ? state(table).statistics() : catalog.statistics(table);
  }

  void keepOwnState(Table table) {
    ownStates.computeIfAbsent(
        table.clusteredKey().storageId(), id -> catalog.newPrivateState(table));
  }

  void forgetOwnStates(Set<Integer> storageIds) {
    ownStates.keySet().removeAll(storageIds);
  }

  /**
   * While the transaction has written anything, that may be to such storage, which then waits for a
   * later call.
   */
  void dropUnusedTemporaryStorage() {
    if (written.isEmpty()) {
      forgetOwnStates(temporary.dropUnusedStorage());
    }
  }

  /**
   * Starts a change that no other session can see.
   *
   * @param commitsTransaction if false, rows that are written meanwhile belong to the open
   *     transaction
   */
  public TableChange changeTemporaryTables(boolean commitsTransaction) {
    return new TemporaryChange(this, temporary, commitsTransaction);
  }

  /** The session must have no open transaction. */
  public void dropTemporaryTables() {
    temporary.replaceAll(Map.of());
    dropUnusedTemporaryStorage();
  }

  public Transaction transaction() {
    return transaction;
  }

  /** Limits the waits for metadata locks. The default is a year. */
  public void setLockTimeout(Duration timeout) {
    locks.waiter().setTimeout(timeout);
  }

  public SessionLocks locks() {
    return locks;
  }

  /**
   * Holds off changes to a stored table until {@link #endTransaction}, first waiting for any that
   * is under way. Returns false if the table has been changed or dropped: the statement is then to
   * be planned again.
   */
  public boolean use(Table table, boolean writing) {
    if (table.isTemporary()) {
      return true;
    }
    locks.use(table, writing, transaction.mayBlock());
    return catalog.isCurrent(table);
  }

  /** Notes what a statement has done to a table, and has the commit save its AUTO_INCREMENT. */
  public void recordWrites(TableState state, long addedRows, long modifiedRows) {
    Written entry = entryFor(state);
    entry.addedRows += addedRows;
    entry.modifiedRows += modifiedRows;
    if (state.autoIncrement() instanceof SharedSequence) {
      return;
    }
    long last = state.autoIncrement().last();
    if (last != state.storedAutoIncrement.last()) {
      transaction.raiseCounter(state.autoIncrementKey, last);
      entry.autoIncrement = last;
    }
  }

  /** Tells other nodes of the AUTO_INCREMENT values that a statement has given explicitly. */
  public void endStatement() {
    for (int i = 0; catalog.peers != null && i < written.size(); i++) {
      if (written.get(i).state.autoIncrement() instanceof SharedSequence ids) {
        ids.share();
      }
    }
  }

  private Written entryFor(TableState state) {
    for (int i = 0; i < written.size(); i++) {
      if (written.get(i).state == state) {
        return written.get(i);
      }
    }
    Written entry = new Written(state);
    written.add(entry);
    return entry;
  }

  /** To be called as soon as the transaction's commit or rollback has returned. */
  public void endTransaction(boolean committed) {
    for (int i = 0; committed && i < written.size(); i++) {
      Written entry = written.get(i);
      entry.state.addedRows.add(entry.addedRows);
      entry.state.modifiedRows.add(entry.modifiedRows);
      entry.state.storedAutoIncrement.raiseTo(entry.autoIncrement);
    }
    written.clear();
    locks.endTransaction();
  }

  /** Waits until it has the names to itself. The connection must have no open transaction. */
  public SchemaChange changeSchema(List<SchemaName> names, List<SchemaName> related) {
    return new SchemaChange(this, locks.claim(names, related));
  }

  /** Brings a table's statistics up to date, on all cores. */
  public void analyze(Table table) {
    if (!table.isTemporary()) {
      catalog.statisticsKeeper.analyzeNow(table, cancelled);
    }
  }

  /** Analyses a table whose statistics are far from the truth, and returns whether it was one. */
  public boolean analyzeIfMisleading(Table table) {
    TableState state = catalog.states.get(table);
    if (state == null || !StatisticsKeeper.isMisleading(state)) {
      return false;
    }
    analyze(table);
    return true;
  }

  @Override
  public void close() {
    locks.close();
    try {
      dropTemporaryTables();
    } catch (StoreException e) {
      // The store is closed or cannot be written. They are dropped once this server has ended.
    }
  }
}
