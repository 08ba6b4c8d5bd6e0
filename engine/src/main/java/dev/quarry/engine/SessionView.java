package dev.quarry.engine;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.insight.Insight;
import dev.quarry.engine.system.SystemView;
import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Constant;
import dev.quarry.planner.PlanningContext;
import dev.quarry.types.vector.Parameters;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLSession;

/** The server as one session's queries on system tables see it. */
final class SessionView implements SystemView {
  private final SessionState session;
  private final Engine engine;

  SessionView(SessionState session) {
    this.session = session;
    engine = session.engine;
  }

  @Override
  public Catalog catalog() {
    return engine.catalog;
  }

  @Override
  public Insight insight() {
    return engine.insight;
  }

  @Override
  public Collection<Table> temporaryTables() {
    return session.transactions.catalog().temporaryTables();
  }

  @Override
  public PlanningContext planning() {
    return new SessionPlanning(
            session, engine.catalog.schema(), null, () -> new Parameters(0), false)
        .unchecked();
  }

  @Override
  public long connectionId() {
    return session.id;
  }

  @Override
  public Map<String, Constant> userVariables() {
    return session.context.userVariables();
  }

  @Override
  public Variables sessionVariables() {
    return session.variables();
  }

  @Override
  public Variables globalVariables() {
    return engine.globals().current();
  }

  @Override
  public Map<String, Object> persistedVariables() {
    return engine.globals().persisted();
  }

  @Override
  public Identity identity() {
    return session.identity;
  }

  @Override
  public Map<String, Object> status() {
    SSLSession tls = session.client.tls();
    Map<String, Object> status = new HashMap<>();
    engine
        .catalog
        .store()
        .tallies()
        .forEach((name, count) -> status.put("Quarry_store_" + name, count));
    status.putAll(
        Map.of(
            "Connections", engine.sessionsOpened(),
            "Innodb_os_log_fsyncs", engine.catalog.store().syncCount(),
            "Questions", engine.statementCount.sum(),
            "Ssl_cipher", tls == null ? "" : tls.getCipherSuite(),
            "Ssl_version", tls == null ? "" : tls.getProtocol(),
            "Threads_connected", engine.sessions.size(),
            "Threads_running", engine.runningStatements(),
            "Uptime", engine.uptimeSeconds(),
            "Quarry_column_copy_bytes", engine.columnCopy.retainedBytes(),
            "Quarry_query_memory_bytes", engine.resources.memory().used()));
    return status;
  }

  @Override
  public List<Connection> connections() {
    boolean seesAll = session.identity.may(Need.onServer(Privilege.PROCESS));
    String user = session.identity.account().user();
    return engine.sessions.values().stream()
        .filter(other -> seesAll || other.identity().account().user().equals(user))
        .map(Session::describe)
        .toList();
  }
}
