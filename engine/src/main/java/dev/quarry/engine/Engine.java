package dev.quarry.engine;

import dev.quarry.catalog.AccountStore;
import dev.quarry.catalog.Catalog;
import dev.quarry.coprocessor.Coprocessor;
import dev.quarry.coprocessor.columns.ColumnCopy;
import dev.quarry.engine.accounts.Accounts;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.kv.Store;
import dev.quarry.operators.Resources;
import dev.quarry.operators.Workers;
import dev.quarry.types.memory.MemoryBudget;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** One database: what its sessions share. It is closed before its store. */
public final class Engine implements AutoCloseable {
  final Catalog catalog;
  final ColumnCopy columnCopy;
  final Coprocessor coprocessor;
  final Resources resources;
  final EngineOptions options;
  final PlanCache planCache = new PlanCache();

  final ConcurrentMap<Long, Session> sessions = new ConcurrentHashMap<>();
  final NamedLockTable namedLocks = new NamedLockTable();
  final long startedAt = System.nanoTime();
  private final Accounts accounts;
  private final AtomicLong lastSessionId = new AtomicLong();

  private volatile Variables globals = Variables.DEFAULTS;

  public Engine(Store store, EngineOptions options) {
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

  List<Long> waitingConnections() {
    return sessions.values().stream().filter(Session::isWaiting).map(Session::id).toList();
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
