package dev.quarry.engine.system;

import static dev.quarry.engine.system.Reading.CATALOG;

import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.program.Schedule;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.ddl.text.ProgramText;
import dev.quarry.engine.program.ProgramCode;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.planner.bind.Resolutions;
import dev.quarry.types.time.DateTimes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tables of {@code information_schema} that list stored programs. */
final class ProgramTables {
  static final Map<String, Consumer<Reading>> FILLERS =
      Map.of(
          "ROUTINES",
              reading ->
                  reading
                      .programs("ROUTINE_SCHEMA", Routine.class)
                      .forEach(routine -> routine(routine, reading)),
          "PARAMETERS",
              reading ->
                  reading
                      .programs("SPECIFIC_SCHEMA", Routine.class)
                      .forEach(routine -> parameters(routine, reading)),
          "TRIGGERS",
              reading -> reading.triggers().forEach(triggers -> triggers(triggers, reading.rows)),
          "EVENTS",
              reading ->
                  reading
                      .programs("EVENT_SCHEMA", Event.class)
                      .forEach(event -> event(event, reading)),
          "VIEW_ROUTINE_USAGE",
              reading ->
                  reading
                      .relations()
                      .filter(View.class::isInstance)
                      .forEach(view -> functionsUsed((View) view, reading)));

  private ProgramTables() {}

  private static String definer(Program program) {
    return program.source().definer().user() + "@" + program.source().definer().host();
  }

  private static List<String> collations(Program.Source source) {
    return List.of(
        source.clientSet().sqlName(),
        source.collation().sqlName(),
        source.databaseCollation().sqlName());
  }

  private static Instant second(Instant moment) {
    return moment.truncatedTo(ChronoUnit.SECONDS);
  }

  private static void routine(Routine routine, Reading reading) {
    Program.Source source = routine.source();
    Routine.Traits traits = routine.traits();
    List<@Nullable Object> returns =
        routine.returns() == null
            ? Arrays.asList("", null, null, null, null, null, null, null, null)
            : ColumnTables.describe(routine.returns());
    reading.rows.addSpread(
        routine.name(),
        CATALOG,
        routine.database(),
        routine.name(),
        routine.kind(),
        returns,
        "SQL",
        reading.view.identity().seesCodeOf(routine) ? source.body() : null,
        null,
        "SQL",
        "SQL",
        traits.deterministic() ? "YES" : "NO",
        traits.dataAccess(),
        null,
        traits.runsAsInvoker() ? "INVOKER" : "DEFINER",
        second(source.created()),
        second(source.altered()),
        source.sqlMode(),
        traits.comment(),
        definer(routine),
        collations(source));
  }

  private static void parameters(Routine routine, Reading reading) {
    List<String> owner = List.of(CATALOG, routine.database(), routine.name());
    if (routine.returns() != null) {
      reading.rows.addSpread(
          owner, 0, null, null, ColumnTables.describe(routine.returns()), routine.kind());
    }
    ProgramCode code = ProgramCode.parse(routine, null, false);
    for (int i = 0; i < routine.parameterCount(); i++) {
      Body.Variable parameter = code.body().variables().get(i);
      reading.rows.addSpread(
          owner,
          i + 1,
          parameter.role(),
          parameter.name(),
          ColumnTables.describe(code.types().get(i)),
          routine.kind());
    }
  }

  /** MySQL lists a table's triggers by write, and then by time. */
  private static void triggers(List<Trigger> ofTable, TextRows rows) {
    int place = 0;
    for (int i = 0; i < ofTable.size(); i++) {
      Trigger trigger = ofTable.get(i);
      Program.Source source = trigger.source();
      place = i > 0 && ofTable.get(i - 1).time() == trigger.time() ? place + 1 : 1;
      rows.addSpread(
          CATALOG,
          trigger.database(),
          trigger.name(),
          trigger.time().write(),
          CATALOG,
          trigger.database(),
          trigger.table(),
          place,
          null,
          source.body(),
          "ROW",
          trigger.time().isBefore() ? "BEFORE" : "AFTER",
          null,
          null,
          "OLD",
          "NEW",
          source.created().minusMillis(source.created().toEpochMilli() % 10),
          source.sqlMode(),
          definer(trigger),
          collations(source));
    }
  }

  private static void event(Event event, Reading reading) {
    Program.Source source = event.source();
    Schedule schedule = event.schedule();
    boolean repeats = schedule.repeats();
    reading.rows.addSpread(
        CATALOG,
        event.database(),
        event.name(),
        definer(event),
        schedule.timeZone(),
        "SQL",
        source.body(),
        repeats ? "RECURRING" : "ONE TIME",
        repeats ? null : local(schedule.starts(), schedule),
        repeats ? ProgramText.amount(schedule) : null,
        repeats ? schedule.unit() : null,
        source.sqlMode(),
        repeats ? local(schedule.starts(), schedule) : null,
        local(schedule.ends(), schedule),
        event.status(),
        event.preserved() ? "PRESERVE" : "NOT PRESERVE",
        second(source.created()),
        second(source.altered()),
        local(reading.view.catalog().lastRun(event), schedule),
        event.comment(),
        1,
        collations(source));
  }

  private static @Nullable Long local(@Nullable Instant moment, Schedule schedule) {
    return moment == null ? null : DateTimes.of(LocalDateTime.ofInstant(moment, schedule.zone()));
  }

  private static void functionsUsed(View view, Reading reading) {
    Query query = (Query) Parser.parse(view.query(), ParserOptions.DEFAULT);
    SchemaTables.unlessBroken(
            () -> Resolutions.of(query, reading.view.planning()).functions(), List.<Routine>of())
        .stream()
        .filter(function -> reading.maySeeQueryOf(view) && reading.view.identity().sees(function))
        .distinct()
        .forEach(
            function ->
                reading.rows.add(
                    CATALOG,
                    view.database(),
                    view.name(),
                    CATALOG,
                    function.database(),
                    function.name()));
  }
}
