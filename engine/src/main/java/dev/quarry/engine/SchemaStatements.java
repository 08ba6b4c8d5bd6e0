package dev.quarry.engine;

import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.DdlRunner;
import dev.quarry.engine.ddl.DdlSession;
import dev.quarry.engine.ddl.Maintenance;
import dev.quarry.engine.ddl.program.EventSchedules;
import dev.quarry.engine.ddl.program.ProgramDefinitions;
import dev.quarry.engine.system.SystemTables;
import dev.quarry.engine.system.TextRows;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.executor.build.TableBuild;
import dev.quarry.executor.write.Transfer;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.ProgramDdl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.PlannedStatement;
import dev.quarry.planner.PlanningContext;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.text.Collation;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs DDL and SHOW CREATE for a session. */
final class SchemaStatements {
  private final SessionState session;
  private final Execution execution;

  SchemaStatements(SessionState session, Execution execution) {
    this.session = session;
    this.execution = execution;
  }

  /** The session as one statement sees it. */
  private final class Services implements DdlSession {
    private final @Nullable String database;
    private final Arguments arguments;

    Services(@Nullable String database, Arguments arguments) {
      this.database = database;
      this.arguments = arguments;
    }

    @Override
    public PlanningContext planning(Schema schema) {
      return new SessionPlanning(session, schema, database, arguments, false);
    }

    @Override
    public PlanningContext planningWithoutPrivileges(Schema schema) {
      return new SessionPlanning(session, schema, database, arguments, false).unchecked();
    }

    @Override
    public long fill(Table table, PlannedStatement insert) {
      return execution.fill(table, insert);
    }

    @Override
    public TableBuild newBuild(Transfer transfer) {
      return execution.newBuild(transfer);
    }

    @Override
    public void checkAssignment(Expression assignment) {
      session.context.setStrict(session.variables().isStrict());
      Evaluator.constantValue(assignment, session.context);
    }

    @Override
    public List<String> findDamage(Table table) {
      return execution.findDamage(table);
    }
  }

  /** DDL first commits the open transaction, unless it says TEMPORARY. */
  void run(
      Ddl statement,
      @Nullable String database,
      Arguments arguments,
      Function<Expr, Constant> evaluate) {
    session.definitionNeeds(database).require(statement);
    Map<Expr, Constant> values =
        statement instanceof ProgramDdl.DefineEvent event
            ? EventSchedules.evaluate(event.schedule(), evaluate)
            : Map.of();
    Transactions transactions = session.transactions;
    Variables variables = session.variables();
    DdlContext context =
        new DdlContext(
            transactions.catalog(),
            session.context,
            database,
            session.identity.account(),
            SystemTables.DATABASES,
            variables.parserOptions(),
            variables.isOn(SystemVariable.FOREIGN_KEY_CHECKS),
            Collation.named(variables.text(SystemVariable.COLLATION_SERVER)),
            new Services(database, arguments));
    if (statement.isOfTemporaryTables()) {
      transactions.checkWritable();
      if (statement instanceof Ddl.DropTable drop) {
        for (TableName name : drop.names()) {
          if (session.schema().relation(name.databaseOr(database), name.name())
              instanceof Table table) {
            execution.checkUnusedByCallers(table);
          }
        }
      }
      transactions.beginStatement();
      execution.setAffectedRows(new DdlRunner(context).run(statement));
      execution.setDurable(transactions.endStatement());
      return;
    }
    transactions.commitAndWait();
    if (statement instanceof Ddl.TruncateTable truncate
        && clearsInsight(truncate.name(), database)) {
      return;
    }
    try {
      transactions.beginStatement();
      if (!(statement instanceof Ddl.Maintain maintain
          && maintain.operation() == Ddl.Operation.CHECK)) {
        transactions.beginWrite();
      }
      if (statement instanceof ProgramDdl program) {
        new ProgramDefinitions(context, session.identity, variables).run(program, values);
        execution.setAffectedRows(0);
        if (program.kind() == ProgramKind.EVENT) {
          session.engine.events.wake();
        }
      } else if (statement instanceof Ddl.Maintain maintain) {
        TextRows rows = new TextRows(String.join(",", Maintenance.COLUMNS));
        new Maintenance(context).run(maintain).forEach(row -> rows.add(row.toArray()));
        execution.returnRows(rows.resultColumns(), rows.rows());
      } else {
        Database dropped =
            statement instanceof Ddl.DropDatabase drop
                ? session.schema().database(drop.name())
                : null;
        execution.setAffectedRows(new DdlRunner(context).run(statement));
        if (dropped != null) {
          session.identity.revokeFromAll(
              dropped.programs().all().stream()
                  .filter(Routine.class::isInstance)
                  .map(routine -> routine.fullName().target())
                  .toList());
        }
      }
    } finally {
      transactions.rollback();
    }
    if (statement instanceof Ddl.DropDatabase drop && drop.name().equals(session.database)) {
      session.database = null;
    }
    session.showDatabaseCollation();
  }

  private boolean clearsInsight(TableName name, @Nullable String database) {
    Table table = session.engine.systemTables.find(name.databaseOr(database), name.name());
    Runnable emptier = table == null ? null : session.engine.insight.emptier(table.name());
    if (emptier != null) {
      emptier.run();
      execution.setAffectedRows(0);
    }
    return emptier != null;
  }
}
