package dev.quarry.catalog.program;

import dev.quarry.types.ProgramKind;

/**
 * A program that runs on a schedule.
 *
 * @param preserved whether it is disabled after its last run, and not dropped
 */
public record Event(
    String database,
    String name,
    Source source,
    Schedule schedule,
    Status status,
    boolean preserved,
    String comment)
    implements Program {
  /** As {@code information_schema} spells them. */
  public enum Status {
    ENABLED,
    DISABLED,
    REPLICA_SIDE_DISABLED
  }

  @Override
  public ProgramKind kind() {
    return ProgramKind.EVENT;
  }

  public Event disabled() {
    return new Event(database, name, source, schedule, Status.DISABLED, preserved, comment);
  }
}
