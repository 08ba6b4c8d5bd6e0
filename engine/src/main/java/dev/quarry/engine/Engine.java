package dev.quarry.engine;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.catalog.AccountStore;
import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.NameCase;
import dev.quarry.catalog.Sequence;
import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Credential;
import dev.quarry.coprocessor.Coprocessor;
import dev.quarry.coprocessor.columns.ColumnCopy;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.insight.Deadlock;
import dev.quarry.engine.insight.Insight;
import dev.quarry.engine.insight.Tally;
import dev.quarry.engine.insight.Vitals;
import dev.quarry.engine.insight.Work;
import dev.quarry.engine.system.SystemTables;
import dev.quarry.engine.variables.GlobalVariables;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.kv.Capability;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.LockWait;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.operators.Resources;
import dev.quarry.operators.Workers;
import dev.quarry.operators.spill.SpillSpace;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One database: what its sessions share. It is closed before its store. */
public final class Engine implements AutoCloseable {
  final Catalog catalog;
  final ColumnCopy columnCopy;
  final Coprocessor coprocessor;
  final Resources resources;
  final SystemTables systemTables;
  final EngineOptions options;
  final Insight insight;
  final PlanCache planCache = new PlanCache();

  final ConcurrentMap<Long, Session> sessions = new ConcurrentHashMap<>();
  final MemoryBudget statementMemory = new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);
  final NamedLockTable namedLocks;

  /** Whether a statement may be tried on a thread that must not wait. */
  final boolean readsLocally;

  /** Whether this process hears of every commit, as the column copy needs. */
  final boolean seesAllCommits;

  private final long startedAt = System.nanoTime();
  final LongAdder statementCount = new LongAdder();
  final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, new ThreadFactoryBuilder().setNameFormat("quarry-timer").setDaemon(true).build());
  final EventScheduler events = new EventScheduler(this);
  private final AccountStore accounts;
  private final Sequence sessionIds;
  private final LongAdder sessionsOpened = new LongAdder();

  private final GlobalVariables globals;

  public Engine(Store store, EngineOptions options) {
    this(store, options, null);
  }

  /**
   * Opens the database in a store.
   *
   * @param lowerCaseTableNames 0 or 1, which a new store keeps for good; null for what the store
   *     has
   */
  public Engine(Store store, EngineOptions options, @Nullable Integer lowerCaseTableNames) {
    // A saved copy holds only if nothing has been written since, so it comes first.
    columnCopy =
        ColumnCopy.attach(
            store, new MemoryBudget(options.columnCopyMemory()), options.segmentRows());
    long nameCase = NameCase.establish(store, lowerCaseTableNames);
    readsLocally = store.has(Capability.LOCAL_READS);
    seesAllCommits = store.has(Capability.COMMIT_LISTENERS);
    namedLocks = new NamedLockTable(store.cluster());
    catalog = Catalog.open(store);
    catalog.watchPrograms(events::wake);
    sessionIds = catalog.newSessionIds();
    globals = new GlobalVariables(catalog, events::wake);
    globals.describe(SystemVariable.LOWER_CASE_TABLE_NAMES, nameCase);
    timer.setRemoveOnCancelPolicy(true);
    systemTables = new SystemTables(nameCase == 1);
    this.options = options;
    insight = new Insight(options.queryMemory());
    store.setDeadlockListener(this::noteDeadlock);
    accounts = new AccountStore(catalog);
    resources =
        new Resources(
            new MemoryBudget(options.queryMemory()),
            new Workers(options.parallelism()),
            new SpillSpace(store::scratchDirectory, options.maxRowsInMemory()));

    coprocessor = new Coprocessor(store, columnCopy, resources);
  }

  /**
   * Initialises the classes that a first engine needs, which takes as long as opening a first
   * store.
   */
  public static void loadClasses() {
    Object[] unused = {
      Variables.DEFAULTS, new PlanCache(), Account.of(AccountName.ROOT, Credential.EMPTY, false)
    };
  }

  /** Refuses a feature by name, if the store lacks what it takes. */
  void require(Capability capability, String feature) {
    if (!catalog.store().has(capability)) {
      throw new SqlException(ErrorCode.NOT_SUPPORTED_YET, feature + " on this store");
    }
  }

  /** Refuses a variable's value that this store cannot honour. */
  public void checkSupported(SystemVariable variable, @Nullable Object value) {
    if (variable == SystemVariable.TRANSACTION_ISOLATION && "SERIALIZABLE".equals(value)) {
      require(Capability.RANGE_LOCKS, "SERIALIZABLE");
    }
  }

  private void noteDeadlock(List<LockWait> cycle) {
    List<Deadlock.Party> parties = new ArrayList<>();
    for (LockWait wait : cycle) {
      Session session = sessions.get(wait.waiter());
      parties.add(
          session == null
              ? new Deadlock.Party(wait, "", null)
              : new Deadlock.Party(
                  wait, session.identity().account().user(), session.runningText()));
    }
    insight.add(new Deadlock(Instant.now(), parties));
  }

  public Vitals vitals() {
    Store store = catalog.store();
    return new Vitals(
        uptimeSeconds(),
        sessions.size(),
        runningStatements(),
        resources.memory().used(),
        columnCopy.retainedBytes(),
        store.approximateSize(new KeyRange(Keys.prefix(0), Keys.prefix(Integer.MAX_VALUE))),
        store.syncCount(),
        insight.deadlockCount());
  }

  long runningStatements() {
    return sessions.values().stream().filter(session -> session.work() != Work.NONE).count();
  }

  /** Of all statements since the start. */
  public Tally statementTotals() {
    return insight.shapes.total();
  }

  /** Throws a {@link StoreException} if a commit would fail now, as on a full disk. */
  public void checkHealth() {
    catalog.store().scratchDirectory();
    catalog.store().sync();
  }

  public GlobalVariables globals() {
    return globals;
  }

  public AccountStore accounts() {
    return accounts;
  }

  /** The line that COM_STATISTICS answers with. */
  public String statistics() {
    return "Uptime: %d  Threads: %d  Questions: %d"
        .formatted(uptimeSeconds(), sessions.size(), statementCount.sum());
  }

  long uptimeSeconds() {
    return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startedAt);
  }

  long sessionsOpened() {
    return sessionsOpened.sum();
  }

  /** The server's version, as clients are to be told it. */
  public String version() {
    return Variables.DEFAULTS.text(SystemVariable.VERSION);
  }

  /** A session for the program that has opened the engine, which may do anything. */
  public Session openSession() {
    return openSession(false, () -> {});
  }

  /**
   * The same, with the choices of {@link Client}.
   *
   * @param disconnect told, on any thread, when the session is killed
   */
  public Session openSession(boolean countsFoundRows, Runnable disconnect) {
    return open(new LocalClient(countsFoundRows, disconnect), Identity.ofOwner(accounts));
  }

  /** Runs a brief task later, unless the engine has closed by then. */
  public Future<?> schedule(Runnable task, Duration delay) {
    return timer.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** A session that may do nothing until its client has {@linkplain Session#logIn logged in}. */
  public Session openSession(Client client) {
    return open(client, Identity.ofStranger(accounts, client.host()));
  }

  /** Nobody reads what an event selects. */
  Session openEventSession(AccountName definer) {
    Session session = open(new EventClient(), Identity.ofDefiner(accounts, definer));
    session.sendInnerResultsTo(
        rows -> {
          while (rows.next() != null) {}
        });
    return session;
  }

  /** Starts the scheduler of events, once the settings are in place. */
  public void startEvents() {
    events.start();
  }

  private Session open(Client client, Identity identity) {
    sessionsOpened.increment();
    Session session =
        new Session(new SessionState(this, sessionIds.draw(1, Long.MAX_VALUE), client, identity));
    sessions.put(session.id(), session);
    return session;
  }

  /** Stops every running statement. Sessions are still closed by their owners. */
  @Override
  public void close() {
    events.stop();
    sessions.values().forEach(Session::kill);
    events.awaitRuns();
    timer.shutdownNow();
    Uninterruptibles.awaitTerminationUninterruptibly(timer);
    catalog.close();
    resources.workers().close();
    columnCopy.close();
  }
}
