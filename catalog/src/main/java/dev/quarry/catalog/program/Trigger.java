package dev.quarry.catalog.program;

import dev.quarry.types.ProgramKind;
import dev.quarry.types.TriggerTime;

/**
 * A trigger on a table of the same database.
 *
 * @param order rises with its place among the table's triggers of the same time
 */
public record Trigger(
    String database, String name, Source source, String table, TriggerTime time, int order)
    implements Program {
  @Override
  public ProgramKind kind() {
    return ProgramKind.TRIGGER;
  }

  public Trigger movedTo(String newTable, int newOrder) {
    return new Trigger(database, name, source, newTable, time, newOrder);
  }
}
