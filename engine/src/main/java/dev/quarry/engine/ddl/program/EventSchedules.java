package dev.quarry.engine.ddl.program;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.program.Schedule;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.ProgramDdl;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.TimeZones;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns ON SCHEDULE into an event's schedule. */
public final class EventSchedules {
  private static final SqlType DATETIME = SqlType.time(TypeKind.DATETIME, 0);
  private static final LocalDateTime ANY_MOMENT = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final Map<Expr, Constant> values;
  private final EvaluationContext context;

  EventSchedules(Map<Expr, Constant> values, EvaluationContext context) {
    this.values = values;
    this.context = context;
  }

  /**
   * The values of a schedule's expressions, which are queries of their own and so come before the
   * change.
   */
  public static Map<Expr, Constant> evaluate(
      ProgramDdl.@Nullable Schedule schedule, Function<Expr, Constant> evaluate) {
    Map<Expr, Constant> values = new HashMap<>();
    if (schedule != null) {
      Stream.of(schedule.amount(), schedule.starts(), schedule.ends())
          .filter(Objects::nonNull)
          .forEach(each -> values.put(each, evaluate.apply(each)));
    }
    return values;
  }

  Schedule of(ProgramDdl.Schedule written, String timeZone) {
    long step = written.amount() == null ? 0 : step(valueOf(written.amount()), written.unit());
    Instant starts =
        written.starts() == null
            ? context.now().truncatedTo(ChronoUnit.SECONDS)
            : moment(written.starts());
    if (starts == null) {
      throw wrongValue(step == 0 ? "AT" : "STARTS", valueOf(requireNonNull(written.starts())));
    }
    Instant ends = written.ends() == null ? null : moment(written.ends());
    if (written.ends() != null && (ends == null || !ends.isAfter(starts))) {
      throw new SqlException(ErrorCode.EVENT_ENDS_BEFORE_START);
    }
    return new Schedule(starts, ends, step, written.unit(), timeZone);
  }

  private Constant valueOf(Expr expression) {
    return requireNonNull(values.get(expression));
  }

  /** The interval is read as DATE_ADD reads it. */
  private long step(Constant amount, String unit) {
    if (unit.endsWith("MICROSECOND")) {
      throw SqlException.notSupported("MICROSECOND");
    }
    if (amount.value() == null) {
      throw wrongValue("INTERVAL", amount);
    }
    long start = DateTimes.of(ANY_MOMENT);
    long step = 0;
    if (dateTime(Functions.dateAdd(new Constant(start, DATETIME), amount, unit, false))
        instanceof Long end) {
      LocalDateTime later =
          LocalDateTime.ofEpochSecond(DateTimes.epochSecond(end), 0, ZoneOffset.UTC);
      step =
          (Schedule.countsMonths(unit) ? ChronoUnit.MONTHS : ChronoUnit.SECONDS)
              .between(ANY_MOMENT, later);
    }
    if (step <= 0) {
      throw new SqlException(ErrorCode.WRONG_EVENT_INTERVAL);
    }
    return step;
  }

  private @Nullable Object dateTime(Expression value) {
    return Evaluator.constantValue(Functions.cast(value, DATETIME), context).value();
  }

  /** Null unless it is a time that a TIMESTAMP can hold. */
  private @Nullable Instant moment(Expr written) {
    long utc =
        dateTime(valueOf(written)) instanceof Long local && local != 0
            ? TimeZones.toUtc(local, context.timeZone())
            : 0;
    return utc != 0 && TimeZones.isTimestamp(utc)
        ? Instant.ofEpochSecond(DateTimes.epochSecond(utc))
        : null;
  }

  private static SqlException wrongValue(String clause, Constant value) {
    return new SqlException(
        ErrorCode.WRONG_VALUE,
        clause,
        value.value() == null ? "NULL" : ValueText.toString(value.toVector(), 0, value.type()));
  }
}
