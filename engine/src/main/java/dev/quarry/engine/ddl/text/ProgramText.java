package dev.quarry.engine.ddl.text;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.program.Schedule;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.Collation;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Prints the statements that make stored programs. Their own sql_mode decides how names are quoted,
 * since their bodies are read under it.
 */
public final class ProgramText {
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  /** In months or in seconds. */
  private static final Map<String, Integer> UNIT_LENGTHS =
      Map.of(
          "YEAR", 12, "QUARTER", 3, "MONTH", 1, "WEEK", 604_800, "DAY", 86_400, "HOUR", 3600,
          "MINUTE", 60, "SECOND", 1);

  private static final List<String> FIELDS =
      List.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");

  private ProgramText() {}

  public static String of(Program program, boolean quotesAllNames) {
    Program.Source source = program.source();
    DefinitionText names =
        new DefinitionText(SqlMode.parse(source.sqlMode()), quotesAllNames, ZoneOffset.UTC);
    String head =
        "CREATE DEFINER="
            + names.identifier(source.definer().user())
            + "@"
            + names.identifier(source.definer().host())
            + " "
            + program.kind()
            + " "
            + names.identifier(program.name());
    if (program instanceof Trigger trigger) {
      return head
          + " "
          + trigger.time().name().replace('_', ' ')
          + " ON "
          + names.identifier(trigger.table())
          + " FOR EACH ROW "
          + source.body();
    }
    return head
        + (program instanceof Routine routine ? declaration(routine) : declaration((Event) program))
        + source.body();
  }

  private static String declaration(Routine routine) {
    SqlType returns = routine.returns();
    Routine.Traits traits = routine.traits();
    return "("
        + routine.parameters()
        + ")"
        + (returns == null ? "" : " RETURNS " + returns + collationOf(returns))
        + "\n"
        + (traits.dataAccess().equals(Routine.Traits.DEFAULT.dataAccess())
            ? ""
            : "    " + traits.dataAccess() + "\n")
        + (traits.deterministic() ? "    DETERMINISTIC\n" : "")
        + (traits.runsAsInvoker() ? "    SQL SECURITY INVOKER\n" : "")
        + (traits.comment().isEmpty()
            ? ""
            : "    COMMENT " + ValueText.quoted(traits.comment()) + "\n");
  }

  private static String collationOf(SqlType type) {
    Collation collation = type.collation();
    if (!type.kind().hasCollation() || collation == Collation.BINARY) {
      return "";
    }
    return " CHARSET "
        + collation.characterSet().sqlName()
        + (collation == collation.characterSet().defaultCollation()
            ? ""
            : " COLLATE " + collation.sqlName());
  }

  private static String declaration(Event event) {
    Schedule schedule = event.schedule();
    Instant ends = schedule.ends();
    return " ON SCHEDULE "
        + (schedule.repeats()
            ? "EVERY " + amount(schedule) + " " + schedule.unit() + " STARTS "
            : "AT ")
        + quoted(schedule.starts(), schedule)
        + (ends == null ? "" : " ENDS " + quoted(ends, schedule))
        + " ON COMPLETION "
        + (event.preserved() ? "" : "NOT ")
        + "PRESERVE "
        + switch (event.status()) {
          case ENABLED -> "ENABLE";
          case DISABLED -> "DISABLE";
          case REPLICA_SIDE_DISABLED -> "DISABLE ON REPLICA";
        }
        + (event.comment().isEmpty() ? "" : " COMMENT " + ValueText.quoted(event.comment()))
        + " DO ";
  }

  private static String quoted(Instant moment, Schedule schedule) {
    return "'" + MOMENT.format(moment.atZone(schedule.zone())) + "'";
  }

  /** The step in its unit: a number, or for a unit such as DAY_MINUTE a string like '1 2:3'. */
  public static String amount(Schedule schedule) {
    List<String> bounds = Splitter.on('_').splitToList(schedule.unit());
    long left = schedule.step();
    if (bounds.size() == 1) {
      return Long.toString(left / requireNonNull(UNIT_LENGTHS.get(schedule.unit())));
    }
    StringBuilder text = new StringBuilder();
    for (String field :
        FIELDS.subList(FIELDS.indexOf(bounds.get(0)), FIELDS.indexOf(bounds.get(1)) + 1)) {
      int length = requireNonNull(UNIT_LENGTHS.get(field));
      text.append(
              text.isEmpty() ? "'" : field.equals("MONTH") ? "-" : field.equals("HOUR") ? " " : ":")
          .append(left / length);
      left %= length;
    }
    return text + "'";
  }
}
