package dev.quarry.catalog;

import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.program.Schedule;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.catalog.proto.ProgramRecord;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.text.CharacterSet;
import java.time.Instant;

/** Converts between stored programs and their stored form. */
final class ProgramRecords {
  private ProgramRecords() {}

  static ProgramRecord toRecord(Program program) {
    Program.Source source = program.source();
    ProgramRecord.Builder stored =
        ProgramRecord.newBuilder()
            .setDatabase(program.database())
            .setName(program.name())
            .setBody(source.body())
            .setDefinerUser(source.definer().user())
            .setDefinerHost(source.definer().host())
            .setSqlMode(source.sqlMode())
            .setClientSet(source.clientSet().sqlName())
            .setCollation(source.collation().id())
            .setDatabaseCollation(source.databaseCollation().id())
            .setCreatedMillis(source.created().toEpochMilli())
            .setAlteredMillis(source.altered().toEpochMilli());
    if (program instanceof Routine routine) {
      Routine.Traits traits = routine.traits();
      stored
          .setComment(traits.comment())
          .getRoutineBuilder()
          .setParameters(routine.parameters())
          .setParameterCount(routine.parameterCount())
          .setDeterministic(traits.deterministic())
          .setDataAccess(traits.dataAccess())
          .setRunsAsInvoker(traits.runsAsInvoker());
      if (routine.returns() != null) {
        stored.getRoutineBuilder().setReturns(Records.toRecord(routine.returns()));
      }
    } else if (program instanceof Trigger trigger) {
      stored
          .getTriggerBuilder()
          .setTable(trigger.table())
          .setTime(trigger.time().name())
          .setOrder(trigger.order());
    } else if (program instanceof Event event) {
      Schedule schedule = event.schedule();
      stored
          .setComment(event.comment())
          .getEventBuilder()
          .setStarts(schedule.starts().getEpochSecond())
          .setStep(schedule.step())
          .setUnit(schedule.unit())
          .setTimeZone(schedule.timeZone())
          .setStatus(event.status().name())
          .setPreserved(event.preserved());
      if (schedule.ends() != null) {
        stored.getEventBuilder().setEnds(schedule.ends().getEpochSecond());
      }
    }
    return stored.build();
  }

  static Program toProgram(ProgramRecord stored) {
    Program.Source source =
        new Program.Source(
            stored.getBody(),
            new AccountName(stored.getDefinerUser(), stored.getDefinerHost()),
            stored.getSqlMode(),
            CharacterSet.named(stored.getClientSet()),
            Records.collation(stored.getCollation()),
            Records.collation(stored.getDatabaseCollation()),
            Instant.ofEpochMilli(stored.getCreatedMillis()),
            Instant.ofEpochMilli(stored.getAlteredMillis()));
    if (stored.hasRoutine()) {
      ProgramRecord.Routine routine = stored.getRoutine();
      return new Routine(
          stored.getDatabase(),
          stored.getName(),
          source,
          routine.getParameters(),
          routine.getParameterCount(),
          routine.hasReturns() ? Records.toType(routine.getReturns()) : null,
          new Routine.Traits(
              stored.getComment(),
              routine.getDeterministic(),
              routine.getDataAccess(),
              routine.getRunsAsInvoker()));
    } else if (stored.hasTrigger()) {
      ProgramRecord.Trigger trigger = stored.getTrigger();
      return new Trigger(
          stored.getDatabase(),
          stored.getName(),
          source,
          trigger.getTable(),
          TriggerTime.valueOf(trigger.getTime()),
          trigger.getOrder());
    }
    ProgramRecord.Event event = stored.getEvent();
    return new Event(
        stored.getDatabase(),
        stored.getName(),
        source,
        new Schedule(
            Instant.ofEpochSecond(event.getStarts()),
            event.hasEnds() ? Instant.ofEpochSecond(event.getEnds()) : null,
            event.getStep(),
            event.getUnit(),
            event.getTimeZone()),
        Event.Status.valueOf(event.getStatus()),
        event.getPreserved(),
        stored.getComment());
  }
}
