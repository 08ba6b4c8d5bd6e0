package dev.quarry.engine.system;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.insight.Insight;
import dev.quarry.engine.insight.Work;
import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Constant;
import dev.quarry.kv.LockWait;
import dev.quarry.planner.PlanningContext;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the system tables are computed from: the server, as one session sees it. */
public interface SystemView {
  /**
   * A connection.
   *
   * @param statement its text, while one is running
   * @param milliseconds since that began, or since the last one ended
   */
  record Connection(
      long id,
      String user,
      String host,
      @Nullable String database,
      @Nullable String statement,
      long milliseconds,
      boolean waitsForLock,
      List<LockWait> rowLockWaits,
      Work work) {}

  Catalog catalog();

  /** Of all users. */
  Insight insight();

  Collection<Table> temporaryTables();

  /** For binding the queries of views. */
  PlanningContext planning();

  long connectionId();

  Map<String, Constant> userVariables();

  Variables sessionVariables();

  Variables globalVariables();

  Map<String, Object> persistedVariables();

  Identity identity();

  Map<String, Object> status();

  /** Those that the session may see. */
  List<Connection> connections();
}
