package dev.quarry.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.program.Event;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.ddl.program.EventDefinitions;
import dev.quarry.engine.insight.Work;
import dev.quarry.engine.system.SystemView;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Warning;
import dev.quarry.kv.WouldBlock;
import dev.quarry.parser.ParsedStatement;
import dev.quarry.parser.Parser;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One connection's way into the engine. One thread uses it at a time; only {@link #cancel} and
 * {@link #kill} may be called from others.
 *
 * <p>Failures are {@link SqlException}s, and a statement that fails leaves nothing behind. While
 * {@linkplain #setMayBlock blocking is forbidden}, any call and {@link Result#next} may also throw
 * {@link WouldBlock}. The statement has then been undone, and the same call is to be made again on
 * a thread that may block.
 */
public final class Session implements AutoCloseable {
  /** Longer text is not worth lexing on a thread that others are waiting for. */
  private static final int MAX_SHORT_TEXT = 16 << 10;

  private final SessionState state;
  private final Execution execution;
  private final Statements statements;
  private final TextPlans textPlans;
  private int nextStatement;

  /** The text statement that would have blocked, and so is the next to be executed. */
  private @Nullable ParsedStatement suspended;

  Session(SessionState state) {
    this.state = state;
    execution = new Execution(state, false);
    state.programs.innermost = execution;
    statements = new Statements(state, execution);
    textPlans = new TextPlans();
  }

  public long id() {
    return state.id;
  }

  /**
   * Makes the session that of an account whose password the client has proved, with nothing left of
   * an earlier one.
   */
  public void logIn(Account account, Collation collation, boolean interactive) {
    Variables globals = state.engine.globals().current();
    String user = account.name().user();
    if (globals.isOn(SystemVariable.REQUIRE_SECURE_TRANSPORT) && !state.client.isSecure()) {
      throw new SqlException(ErrorCode.SECURE_TRANSPORT_REQUIRED);
    } else if (account.authentication().requiresTls() && state.client.tls() == null) {
      throw new SqlException(ErrorCode.ACCESS_DENIED, user, state.client.host(), "YES");
    } else if (account.authentication().locked()) {
      throw new SqlException(ErrorCode.ACCOUNT_LOCKED, user, state.client.host());
    }
    boolean allRoles = globals.isOn(SystemVariable.ACTIVATE_ALL_ROLES_ON_LOGIN);
    state.identity =
        Identity.of(
            state.engine.accounts(),
            account.name(),
            state.client.host(),
            allRoles ? account.roles().keySet() : account.defaultRoles());
    state.login = state.identity;
    state.database = null;
    reset();
    Variables own =
        state
            .variables()
            .withNames(Variables.names(collation.characterSet().sqlName(), collation.sqlName()));
    state.setVariables(
        interactive
            ? own.with(SystemVariable.WAIT_TIMEOUT, own.get(SystemVariable.INTERACTIVE_TIMEOUT))
            : own);
  }

  public @Nullable String database() {
    return state.database;
  }

  Identity identity() {
    return state.login;
  }

  public void setMayBlock(boolean mayBlock) {
    state.transactions.store().setMayBlock(mayBlock);
  }

  public void useDatabase(String name) {
    state.useDatabase(name);
  }

  public Result execute(String sql) {
    byte[] text = sql.getBytes(UTF_8);
    return execute(text, 0, text.length, false);
  }

  /**
   * Runs a text statement. The bytes are not used once the call has returned.
   *
   * @param allowsMore whether other statements may follow; {@link #nextStatement} then tells where
   */
  public Result execute(byte[] sql, int start, int end, boolean allowsMore) {
    ParsedStatement parsed = suspended;
    suspended = null;
    StatementPlans plans = null;
    nextStatement = end;
    execution.begin();
    try {
      if (end - start > MAX_SHORT_TEXT || !state.engine.readsLocally) {
        state.requireBlocking();
      }
      if (state.transactions.store().mayBlock()) {
        state.activity.begin(ByteBuffer.wrap(sql, start, end - start));
      }
      plans = textPlans.lookUp(sql, start, end, state);
      if (plans != null && statements.runCached(plans, textPlans, state.database)) {
        return execution;
      }
      ParserOptions options = state.variables().parserOptions();
      if (parsed == null) {
        parsed =
            allowsMore
                ? Parser.parseNext(sql, start, end, options, state.memory)
                : Parser.parseOnly(sql, start, end, options, state.memory);
      }
      nextStatement = parsed.next();
      statements.runParsed(parsed, end - start, plans, textPlans, state.database);
      if (plans == null && execution.isSmall()) {
        textPlans.noteSmall(state.engine.planCache);
      }
      return execution;
    } catch (RuntimeException | Error failure) {
      suspended = failure instanceof WouldBlock ? parsed : null;
      throw execution.fail(failure);
    } finally {
      state.monitor.identify(plans, sql, start, nextStatement);
      execution.endUnlessReading();
    }
  }

  /** Where the statement after the last one starts, or the end of the text if none does. */
  public int nextStatement() {
    return nextStatement;
  }

  public PreparedStatement prepare(byte[] sql, int start, int end) {
    execution.begin();
    try {
      return statements.prepare(sql, start, end);
    } catch (RuntimeException | Error failure) {
      throw execution.fail(failure);
    } finally {
      execution.endUnlessReading();
    }
  }

  /**
   * Counts a remote client's statement against the server's memory, until it is dropped or the
   * session is reset.
   */
  public void keep(PreparedStatement prepared) {
    state.memory.keep(prepared);
  }

  public void drop(PreparedStatement prepared) {
    state.memory.drop(prepared);
  }

  /** Runs a statement with the values that its parameters now have. */
  public Result execute(PreparedStatement prepared) {
    execution.begin();
    try {
      if (!state.engine.readsLocally) {
        state.requireBlocking();
      }
      if (state.transactions.store().mayBlock()) {
        state.activity.begin(prepared.text.bytes());
      }
      statements.run(prepared);
      return execution;
    } catch (RuntimeException | Error failure) {
      throw execution.fail(failure);
    } finally {
      byte[] text = prepared.text.bytes().array();
      state.monitor.identify(prepared.plans, text, 0, text.length);
      execution.endUnlessReading();
    }
  }

  /**
   * Says who takes the results of a procedure's queries, which come before that of its CALL. It
   * must read each to its end. Until then, such a query is an error.
   */
  public void sendInnerResultsTo(@Nullable Consumer<Result> receiver) {
    state.programs.receiver = receiver;
  }

  void run(Event event) {
    execution.begin();
    try {
      state.setVariables(
          state.variables().with(SystemVariable.TIME_ZONE, event.schedule().timeZone()));
      state.activity.begin(UTF_8.encode(event.source().body()));
      state.programs.runEvent(event);
    } catch (RuntimeException | Error failure) {
      throw execution.fail(failure);
    } finally {
      execution.endUnlessReading();
    }
  }

  /** Drops an event that has had its last run, or disables it. */
  void retire(Event event) {
    EventDefinitions.retire(event, state.transactions.catalog());
  }

  public boolean isInTransaction() {
    return state.transactions.isOpen();
  }

  public boolean isAutocommit() {
    return state.transactions.isAutocommit();
  }

  public Variables variables() {
    return state.variables();
  }

  /** Of the last statement. */
  public int warningCount() {
    return state.context.warningCount();
  }

  /** Those of the last statement that were kept. */
  public List<Warning> warnings() {
    return state.context.warnings();
  }

  /** Rolls back, and forgets all that the client has set but the current database. */
  public void reset() {
    execution.close();
    state.reset();
  }

  SystemView.Connection describe() {
    return new SystemView.Connection(
        state.id,
        state.login.account().user().isEmpty()
            ? "unauthenticated user"
            : state.login.account().user(),
        state.client.host(),
        state.database,
        state.activity.statement(),
        state.activity.milliseconds(),
        isWaiting(),
        state.transactions.store().lockWaits(),
        work());
  }

  @Nullable String runningText() {
    return state.activity.statement();
  }

  /** Of the running statement. Any thread may ask. */
  public Work work() {
    return state.monitor.work();
  }

  /** For a session that only watches the others. */
  public void keepOutOfStatistics() {
    state.monitor.exclude();
  }

  private boolean isWaiting() {
    return state.transactions.store().isWaiting()
        || state.transactions.catalog().locks().waiter().isWaiting();
  }

  /** Stops the running statement, if there is one. */
  public void cancel() {
    state.context.cancel();
  }

  /**
   * A statement forgets a {@link #cancel} that came before its start. It then asks this, so that a
   * caller can make sure that none is lost.
   */
  public void startCancelledIf(BooleanSupplier cancelled) {
    state.startsCancelled = cancelled;
  }

  /** Stops the running statement and every later one, and ends the connection. */
  public void kill() {
    state.killed = true;
    cancel();
    state.client.disconnect();
  }

  /** Rolls back. No statement may be running on another thread. */
  @Override
  public void close() {
    execution.close();
    state.transactions.close();
    state.memory.dropAll();
    state.context.clearUserVariables();
    state.context.namedLocks().releaseAll();
    state.engine.sessions.remove(state.id);
  }
}
