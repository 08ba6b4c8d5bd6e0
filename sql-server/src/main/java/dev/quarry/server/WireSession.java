package dev.quarry.server;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Account;
import dev.quarry.engine.Client;
import dev.quarry.engine.Engine;
import dev.quarry.engine.Outputs;
import dev.quarry.engine.PreparedStatement;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.kv.WouldBlock;
import dev.quarry.protocol.Limit;
import dev.quarry.protocol.Login;
import dev.quarry.protocol.Peer;
import dev.quarry.protocol.PreparedCommand;
import dev.quarry.protocol.Reply;
import dev.quarry.protocol.SessionHandler;
import dev.quarry.protocol.StateChanges;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Parameters;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Runs a connection's commands in a session, and writes their results as replies. */
final class WireSession implements SessionHandler {
  private final Engine engine;
  private final Peer peer;
  private final boolean insecure;
  private final Session session;
  private final StateTracker tracker;
  private volatile @Nullable Login login;

  /** The reply of the running statement, through which it asks for a local file. */
  private @Nullable Reply running;

  /**
   * Whether a procedure's query has failed after its first rows, which an error or else an end must
   * follow.
   */
  private boolean innerResultIsOpen;

  private final Consumer<Result> innerResults = this::writeInner;

  /**
   * @param insecure whether root logs in with no password
   */
  WireSession(Engine engine, Peer peer, boolean insecure) {
    this.engine = engine;
    this.peer = peer;
    this.insecure = insecure;
    session = engine.openSession(new RemoteClient());
    tracker = new StateTracker(session);
  }

  @Override
  public int id() {
    return (int) session.id();
  }

  @Override
  public WireAccount account(String user) {
    Claimant claimant = Claimant.of(engine, user, peer, insecure);
    return new WireAccount(
        claimant.credential(),
        request -> logIn(Objects.requireNonNull(claimant.account()), request));
  }

  /** As in MySQL, a client that asks for an unknown collation gets the server's. */
  private void logIn(Account account, Login request) {
    login = request;
    session.setMayBlock(true);
    session.logIn(
        account,
        Objects.requireNonNullElse(request.collation(), Collation.UTF8MB4_0900_AI_CI),
        request.interactive());
    String database = request.database();
    if (database != null) {
      useDatabase(database);
    }
  }

  @Override
  public long limit(Limit limit) {
    SystemVariable variable =
        switch (limit) {
          case CONNECTIONS -> SystemVariable.MAX_CONNECTIONS;
          case PREPARED_STATEMENTS -> SystemVariable.MAX_PREPARED_STMT_COUNT;
          case PACKET_BYTES -> SystemVariable.MAX_ALLOWED_PACKET;
          case LOGIN_SECONDS -> SystemVariable.CONNECT_TIMEOUT;
          case IDLE_SECONDS -> SystemVariable.WAIT_TIMEOUT;
          case READ_SECONDS -> SystemVariable.NET_READ_TIMEOUT;
          case WRITE_SECONDS -> SystemVariable.NET_WRITE_TIMEOUT;
        };
    return (variable.isGlobal() ? engine.globals().current() : session.variables())
        .number(variable);
  }

  @Override
  public String statistics() {
    return engine.statistics();
  }

  @Override
  public @Nullable StateChanges takeStateChanges() {
    return tracker.takeChanges();
  }

  @Override
  public boolean takesBackslashesLiterally() {
    return session.variables().parserOptions().noBackslashEscapes();
  }

  /** Several statements go to a worker at once, since the first could not be undone for a later. */
  @Override
  public boolean query(Slice sent, boolean allowsSeveral, Reply reply) {
    Slice sql = decoded(sent);
    boolean several = allowsSeveral && mayHoldSeveral(sql);
    if (several && !reply.mayBlock()) {
      return false;
    }
    begin(reply);
    try {
      int start = sql.start();
      do {
        Result result = session.execute(sql.data(), start, sql.end(), several);
        start = several ? session.nextStatement() : sql.end();
        if (!write(result, reply, start < sql.end())) {
          return false;
        }
      } while (start < sql.end());
      return true;
    } catch (WouldBlock mustWait) {
      return false;
    }
  }

  private static boolean mayHoldSeveral(Slice sql) {
    byte[] text = sql.data();
    for (int i = sql.start(); i < sql.end(); i++) {
      if (text[i] == ';') {
        return Ascii.skipWhiteSpace(text, i + 1, sql.end()) < sql.end();
      }
    }
    return false;
  }

  @Override
  public PreparedCommand prepare(Slice sent) {
    PreparedStatement statement = prepareDecoded(decoded(sent));
    session.keep(statement);
    return new Prepared(statement);
  }

  private PreparedStatement prepareDecoded(Slice sql) {
    session.setMayBlock(true);
    return session.prepare(sql.data(), sql.start(), sql.end());
  }

  private void begin(Reply reply) {
    running = reply;
    session.setMayBlock(reply.mayBlock());
    innerResultIsOpen = false;
    session.sendInnerResultsTo(reply.takesInnerResults() ? innerResults : null);
  }

  private void writeInner(Result result) {
    Reply reply = requireNonNull(running);
    endInnerResult(reply);
    reply.setMoreResults(true);
    Chunk chunk = result.next();
    reply.beginRows(result.columns());
    innerResultIsOpen = true;
    for (; chunk != null; chunk = result.next()) {
      reply.rows(chunk);
    }
    reply.holdUntil(result.durable());
    endInnerResult(reply);
  }

  private void endInnerResult(Reply reply) {
    if (innerResultIsOpen) {
      innerResultIsOpen = false;
      reply.endRows();
    }
  }

  private boolean write(Result result, Reply reply, boolean moreFollow) {
    try (result) {
      endInnerResult(reply);
      Outputs outputs = result.outputs();
      if (outputs != null && reply.takesInnerResults()) {
        reply.outParameters(outputs.columns(), outputs.row());
      }
      reply.setMoreResults(moreFollow);
      if (result.columns().isEmpty()) {
        reply.holdUntil(result.durable());
        reply.ok(result.affectedRows(), result.insertId(), result.info());
        return true;
      }
      // A failure before the first rows is then a plain error, with no columns before it.
      Chunk chunk = result.next();
      reply.beginRows(result.columns());
      for (; chunk != null; chunk = result.next()) {
        if (!reply.rows(chunk)) {
          return false;
        }
      }
      reply.holdUntil(result.durable());
      reply.endRows();
      return true;
    }
  }

  @Override
  public void useDatabase(String name) {
    session.useDatabase(name);
  }

  @Override
  public List<ResultColumn> columnsOf(String table) {
    return prepareDecoded(Slice.of("SELECT * FROM `" + table.replace("`", "``") + "`")).columns();
  }

  @Override
  public void reset() {
    session.setMayBlock(true);
    session.reset();
  }

  @Override
  public boolean inTransaction() {
    return session.isInTransaction();
  }

  @Override
  public boolean isAutocommit() {
    return session.isAutocommit();
  }

  @Override
  public int warningCount() {
    return session.warningCount();
  }

  @Override
  public Collation collation() {
    return session.variables().connectionCollation();
  }

  @Override
  public CharacterSet resultCharacterSet() {
    return session.variables().resultCharacterSet();
  }

  @Override
  public boolean labelsTextAsBinary() {
    return resultCharacterSet() == CharacterSet.BINARY
        && session.variables().get(SystemVariable.CHARACTER_SET_RESULTS) != null;
  }

  /** The engine reads UTF-8. */
  private Slice decoded(Slice sent) {
    CharacterSet client = session.variables().parserOptions().client();
    return client.isHeldAsIs() ? sent : new Recoder().decode(sent, client);
  }

  @Override
  public void cancel() {
    session.cancel();
  }

  @Override
  public void close() {
    session.close();
  }

  private final class Prepared implements PreparedCommand {
    private final PreparedStatement statement;

    Prepared(PreparedStatement statement) {
      this.statement = statement;
    }

    @Override
    public Parameters parameters() {
      return statement.parameters();
    }

    @Override
    public List<SqlType> parameterTypes() {
      return statement.parameterTypes();
    }

    @Override
    public List<ResultColumn> columns() {
      return statement.columns();
    }

    @Override
    public void close() {
      session.drop(statement);
    }

    @Override
    public boolean execute(Reply reply) {
      begin(reply);
      try {
        return write(session.execute(statement), reply, false);
      } catch (WouldBlock mustWait) {
        return false;
      }
    }
  }

  private final class RemoteClient implements Client {
    @Override
    public @Nullable SSLSession tls() {
      Login current = login;
      return current == null ? null : current.tls();
    }

    @Override
    public boolean isSecure() {
      return peer.address() == null || tls() != null;
    }

    @Override
    public String host() {
      return peer.host();
    }

    @Override
    public boolean countsFoundRows() {
      return requireNonNull(login).countsFoundRows();
    }

    @Override
    public InputStream openFile(String path) {
      return requireNonNull(running).requestFile(path);
    }

    @Override
    public void disconnect() {
      peer.disconnect().run();
    }
  }
}
