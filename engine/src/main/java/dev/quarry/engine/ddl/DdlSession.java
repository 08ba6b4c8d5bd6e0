package dev.quarry.engine.ddl;

import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.executor.build.TableBuild;
import dev.quarry.executor.write.Transfer;
import dev.quarry.expression.Expression;
import dev.quarry.planner.PlannedStatement;
import dev.quarry.planner.PlanningContext;
import java.util.List;

/** What DDL asks of its session, to bind queries and to read and write rows. */
public interface DdlSession {
  PlanningContext planning(Schema schema);

  /**
   * Fills a new table in the session's transaction, without locking its tables or committing.
   * Returns the count of affected rows.
   */
  long fill(Table table, PlannedStatement insert);

  /** Sets a build up to convert values and draw ids as the session's writes do. */
  TableBuild newBuild(Transfer transfer);

  /** Evaluates a constant's conversion for a column, as strictly as a write would. */
  void checkAssignment(Expression assignment);

  /** Describes each way in which a table's rows, indexes and column copy disagree. */
  List<String> findDamage(Table table);

  /** For reading rows that the user does not get to see. */
  PlanningContext planningWithoutPrivileges(Schema schema);
}
