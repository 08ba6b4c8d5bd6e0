package dev.quarry.engine.ddl.program;

import dev.quarry.catalog.SchemaChange;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.program.ProgramCode;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.ProgramDdl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one CREATE, ALTER or DROP of a stored program, and holds what their kinds share. */
public final class ProgramDefinitions {
  final DdlContext context;
  final Identity identity;
  final Variables variables;

  public ProgramDefinitions(DdlContext context, Identity identity, Variables variables) {
    this.context = context;
    this.identity = identity;
    this.variables = variables;
  }

  /**
   * Runs it in the session's transaction.
   *
   * @param values those of the expressions of an event's schedule
   */
  public void run(ProgramDdl statement, Map<Expr, Constant> values) {

    switch (statement.kind()) {
      case PROCEDURE, FUNCTION -> new RoutineDefinitions(this).run(statement);
      case TRIGGER -> new TriggerDefinitions(this).run(statement);
      case EVENT -> new EventDefinitions(this).run(statement, values);
    }
  }

  ProgramName nameOf(ProgramKind kind, TableName name) {
    return new ProgramName(kind, name.databaseOr(context.database()), name.name());
  }

  static SchemaName lockName(ProgramName name) {
    return new SchemaName(name.database(), name.key());
  }

  /** Waits until the statement has the names of these routines or events to itself. */
  SchemaChange claim(ProgramName... names) {
    context.catalog().locks().checkNoTablesLocked();
    return context.claim(List.of(), Stream.of(names).map(ProgramDefinitions::lockName).toList());
  }

  /** Code as this session defines it now. */
  Program.Source source(String body, Ddl.@Nullable Account written, Database database) {
    AccountName definer = written == null ? identity.account() : identity.resolve(written);
    if (identity.accounts().definer(definer) == null) {
      context
          .evaluation()
          .report(Warning.Level.NOTE, ErrorCode.NO_SUCH_DEFINER, definer.user(), definer.host());
    }
    return new Program.Source(
        body,
        definer,
        variables.text(SystemVariable.SQL_MODE),
        variables.parserOptions().client(),
        variables.connectionCollation(),
        database.collation(),
        now(),
        now());
  }

  /**
   * Fails if a body names a type, a system variable or a column of its trigger's table that there
   * is not.
   */
  static void check(Body body, @Nullable Table table, Database database) {
    ProgramCode.typesOf(body, table, database.collation());
    body.settings().forEach(SystemVariable::named);
  }

  Instant now() {
    return context.evaluation().now().truncatedTo(ChronoUnit.MILLIS);
  }

  /** Raises an error, which IF EXISTS and IF NOT EXISTS turn into a note. */
  void failUnless(boolean excused, SqlException error) {
    if (!excused) {
      throw error;
    }
    context.evaluation().add(Warning.of(Warning.Level.NOTE, error));
  }
}
