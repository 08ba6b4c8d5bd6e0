package dev.quarry.engine;

import dev.quarry.catalog.AccountStore;
import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.NameCase;
import dev.quarry.coprocessor.Coprocessor;
import dev.quarry.coprocessor.columns.ColumnCopy;
import dev.quarry.engine.accounts.Accounts;
import dev.quarry.engine.system.SystemTables;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.kv.Store;
import dev.quarry.operators.Resources;
import dev.quarry.operators.Workers;
import dev.quarry.types.memory.MemoryBudget;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One database: what its sessions share. It is closed before its store. */
public final class Engine implements AutoCloseable {
  final Catalog catalog;
  final ColumnCopy columnCopy;
  final Coprocessor coprocessor;
  final Resources resources;
  final SystemTables systemTables;
  final EngineOptions options;
  final PlanCache planCache = new PlanCache();

  final ConcurrentMap<Long, Session> sessions = new ConcurrentHashMap<>();
  final NamedLockTable namedLocks = new NamedLockTable();
  final long startedAt = System.nanoTime();
  private final Accounts accounts;
  private final AtomicLong lastSessionId = new AtomicLong();

  private volatile Variables globals;

  public Engine(Store store, EngineOptions options) {
    this(store, options, null);
  }

  /**
   * @param lowerCaseTableNames 0 or 1, which a new store keeps for good; null for what the store
   *     has
   */
  public Engine(Store store, EngineOptions options, @Nullable Integer lowerCaseTableNames) {
    long nameCase = NameCase.establish(store, lowerCaseTableNames);
    globals = Variables.DEFAULTS.with(SystemVariable.LOWER_CASE_TABLE_NAMES, nameCase);
    systemTables = new SystemTables(nameCase == 1);
    this.options = options;
    catalog = Catalog.open(store);
    accounts = new Accounts(new AccountStore(store));
    resources =
        new Resources(new MemoryBudget(options.queryMemory()), new Workers(options.parallelism()));
    columnCopy =
        ColumnCopy.attach(
            store, new MemoryBudget(options.columnCopyMemory()), options.segmentRows());
    coprocessor = new Coprocessor(store, columnCopy, resources);
  }

  Variables globals() {
    return globals;
  }

  synchronized void changeGlobals(UnaryOperator<Variables> change) {
    globals = change.apply(globals);
    catalog
        .store()
        .setSyncOnCommit(globals.number(SystemVariable.INNODB_FLUSH_LOG_AT_TRX_COMMIT) == 1);
  }

  public Accounts accounts() {
    return accounts;
  }

  /** The server's version, as clients are to be told it. */
  public String version() {
    return Variables.DEFAULTS.text(SystemVariable.VERSION);
  }

  /** A new session, which has still to be told who its client is. */
  public Session openSession() {
    Session session = new Session(this, lastSessionId.incrementAndGet());
    sessions.put(session.id(), session);
    return session;
  }

  /** Stops every running statement. Sessions are still closed by their owners. */
  @Override
  public void close() {
    sessions.values().forEach(Session::kill);
    catalog.close();
    resources.workers().close();
  }
}
