package dev.quarry.engine;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.system.SystemView;
import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Constant;
import dev.quarry.planner.PlanningContext;
import dev.quarry.types.vector.Parameters;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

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
  public Collection<Table> temporaryTables() {
    return session.transactions.catalog().temporaryTables();
  }

  @Override
  public PlanningContext planning() {
    return new SessionPlanning(
        session, engine.catalog.schema(), null, () -> new Parameters(0), false);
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
    return engine.globals();
  }

  @Override
  public Map<String, Long> status() {
    return Map.of(
        "Innodb_os_log_fsyncs", engine.catalog.store().syncCount(),
        "Threads_connected", (long) engine.sessions.size(),
        "Threads_running",
            connections().stream().filter(connection -> connection.statement() != null).count(),
        "Uptime", TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - engine.startedAt),
        "Quarry_column_copy_bytes", engine.columnCopy.retainedBytes(),
        "Quarry_query_memory_bytes", engine.resources.memory().used());
  }

  @Override
  public List<Connection> connections() {
    return engine.sessions.values().stream().map(Session::describe).toList();
  }
}
