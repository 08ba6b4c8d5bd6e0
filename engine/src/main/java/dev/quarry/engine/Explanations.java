package dev.quarry.engine;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.system.TextRows;
import dev.quarry.executor.Profile;
import dev.quarry.operators.Operator;
import dev.quarry.parser.ast.Show;
import dev.quarry.planner.PlannedStatement;
import dev.quarry.planner.explain.Explain;
import dev.quarry.planner.explain.PipelineText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import java.util.function.Supplier;

/** EXPLAIN in its formats, and EXPLAIN ANALYZE. */
final class Explanations {
  private final SessionState session;
  private final Execution execution;

  Explanations(SessionState session, Execution execution) {
    this.session = session;
    this.execution = execution;
  }

  /** Asks for a plan again if a table changes before the query that it analyses can start. */
  TextRows explain(Show.Explain explain, Supplier<PlannedStatement> planner, Arguments arguments) {
    while (true) {
      PlannedStatement planned = planner.get();
      checkViews(planned);
      Profile profile = new Profile(session.engine.resources);
      if (explain.analyze() || explain.format() == Show.PlanFormat.PIPELINE) {
        Operator operators = execution.operatorsFor(planned.plan(), profile);
        if (explain.analyze() && !run(planned, operators, arguments)) {
          continue;
        }
      }
      Explain.Facts measured = explain.analyze() ? profile : null;
      List<String> lines =
          switch (explain.format()) {
            case TREE -> Explain.format(planned.plan(), measured);
            case DOT -> Explain.formatAsGraph(planned.plan(), measured);
            case PIPELINE -> PipelineText.format(planned.plan(), profile);
          };
      TextRows rows = new TextRows("EXPLAIN");
      lines.forEach(rows::add);
      return rows;
    }
  }

  /** A plan tells what its views read. */
  private void checkViews(PlannedStatement planned) {
    for (Relation relation : planned.relations()) {
      if (relation instanceof View
          && !session.identity.may(
              Need.of(Privilege.SHOW_VIEW, Target.of(relation.database(), relation.name())))) {
        throw new SqlException(ErrorCode.VIEW_NOT_EXPLAINED);
      }
    }
  }

  private boolean run(PlannedStatement planned, Operator operators, Arguments arguments) {
    if (!execution.start(planned, operators, arguments.parameters(), null)) {
      return false;
    }
    for (Chunk chunk = execution.pull(); chunk != null; chunk = execution.pull()) {
      for (int column = 0; column < chunk.width(); column++) {
        chunk.column(column); // computed only when it is read
      }
    }
    return true;
  }
}
