package dev.quarry.engine.ddl.program;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.quarry.catalog.CatalogSession;
import dev.quarry.catalog.SchemaChange;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.program.Schedule;
import dev.quarry.catalog.schema.Database;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.Names;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.ProgramDdl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP of events. */
public final class EventDefinitions {
  private static final int MAX_COMMENT_LENGTH = 2048;

  private final ProgramDefinitions programs;
  private final DdlContext context;

  EventDefinitions(ProgramDefinitions programs) {
    this.programs = programs;
    context = programs.context;
  }

  /** Drops or disables an event that has had its last run, unless it has been changed since. */
  public static void retire(Event event, CatalogSession catalog) {
    try (SchemaChange change =
        catalog.changeSchema(List.of(), List.of(ProgramDefinitions.lockName(event.fullName())))) {
      if (change.schema().program(event.fullName()) == event) {
        if (event.preserved()) {
          change.put(event.disabled());
        } else {
          change.remove(event);
        }
        change.commit();
      }
    }
  }

  void run(ProgramDdl statement, Map<Expr, Constant> values) {
    ProgramName name = programs.nameOf(ProgramKind.EVENT, statement.name());
    if (statement instanceof ProgramDdl.DefineEvent define) {
      define(define, name, new EventSchedules(values, context.evaluation()));
      return;
    }
    try (SchemaChange change = programs.claim(name)) {
      if (change.schema().program(name) instanceof Event event) {
        change.remove(event);
        change.commit();
      } else if (((ProgramDdl.Drop) statement).ifExists()) {
        context
            .evaluation()
            .report(Warning.Level.NOTE, ErrorCode.DOES_NOT_EXIST, "Event", statement.name().name());
      } else {
        throw new SqlException(ErrorCode.NO_SUCH_EVENT, statement.name().name());
      }
    }
  }

  private void define(
      ProgramDdl.DefineEvent statement, ProgramName name, EventSchedules schedules) {
    TableName spelling = requireNonNullElse(statement.newName(), statement.name());
    Names.check(spelling.name(), ErrorCode.WRONG_ROUTINE_NAME);
    ProgramName newName = programs.nameOf(ProgramKind.EVENT, spelling);
    if (statement.newName() != null && newName.equals(name)) {
      throw new SqlException(ErrorCode.SAME_EVENT_NAME);
    }
    Schedule schedule =
        statement.schedule() == null
            ? null
            : schedules.of(statement.schedule(), programs.variables.text(SystemVariable.TIME_ZONE));
    try (SchemaChange change = programs.claim(name, newName)) {
      Event old = statement.alters() ? (Event) change.schema().program(name) : null;
      if (statement.alters() && old == null) {
        throw new SqlException(ErrorCode.NO_SUCH_EVENT, statement.name().name());
      }
      if (old != null && statement.newName() != null) {
        change.remove(old);
      }
      Database database = context.databaseOf(change.schema(), spelling);
      Program namesake = change.schema().program(newName);
      if (namesake != null && namesake != old) {
        programs.failUnless(
            statement.ifNotExists(), new SqlException(ErrorCode.EVENT_EXISTS, spelling.name()));
        return;
      }
      Event event = merged(statement, old, schedule, database, spelling.name());
      if (schedule != null && schedule.isOver(programs.now().truncatedTo(ChronoUnit.SECONDS))) {
        if (!event.preserved()) {
          programs.failUnless(
              old == null,
              new SqlException(
                  old == null ? ErrorCode.PAST_EVENT_DROPPED : ErrorCode.PAST_EVENT_UNCHANGED));
          return;
        } else if (event.status() == Event.Status.ENABLED) {
          context.evaluation().report(Warning.Level.NOTE, ErrorCode.PAST_EVENT_DISABLED);
          event = event.disabled();
        }
      }
      change.put(event);
      change.commit();
    }
  }

  /** What ALTER does not say stays, apart from the definer. */
  private Event merged(
      ProgramDdl.DefineEvent statement,
      @Nullable Event old,
      @Nullable Schedule schedule,
      Database database,
      String name) {
    Body body = statement.body();
    Program.Source source =
        programs.source(body == null ? "" : body.text(), statement.definer(), database);
    if (body != null) {
      ProgramDefinitions.check(body, null, database);
    }
    if (old != null) {
      Program.Source code = body == null ? old.source() : source;
      source =
          new Program.Source(
              code.body(),
              source.definer(),
              code.sqlMode(),
              code.clientSet(),
              code.collation(),
              code.databaseCollation(),
              old.source().created(),
              source.altered());
    }
    String comment = requireNonNullElse(statement.comment(), old == null ? "" : old.comment());
    if (comment.length() > MAX_COMMENT_LENGTH) {
      throw new SqlException(ErrorCode.ROUTINE_TOO_LONG, name);
    }
    return new Event(
        database.name(),
        old != null && statement.newName() == null ? old.name() : name,
        source,
        schedule != null ? schedule : requireNonNull(old).schedule(),
        statement.status() != null
            ? Event.Status.valueOf(statement.status())
            : old == null ? Event.Status.ENABLED : old.status(),
        requireNonNullElse(statement.preserved(), old != null && old.preserved()),
        comment);
  }
}
