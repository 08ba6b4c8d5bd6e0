package dev.quarry.engine;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.program.Trigger;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.program.Frame;
import dev.quarry.executor.write.RowTriggers;
import dev.quarry.parser.ast.Body;
import dev.quarry.types.Lists;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands each written row to a table's triggers, and takes back what they set. */
final class TableTriggers implements RowTriggers {
  private static final int NO_COLUMN = -1;

  private final SessionState session;
  private final Table table;
  private final List<Trigger> triggers;

  /** For each trigger and slot, the position of its column. Found at the first row. */
  private final int[][] positions;

  private TableTriggers(SessionState session, Table table, List<Trigger> triggers) {
    this.session = session;
    this.table = table;
    this.triggers = triggers;
    positions = new int[triggers.size()][];
  }

  static @Nullable RowTriggers of(SessionState session, Table table, TriggerTime time) {
    List<Trigger> triggers =
        Lists.filter(session.schema().triggersOf(table), trigger -> trigger.time() == time);
    return triggers.isEmpty() ? null : new TableTriggers(session, table, triggers);
  }

  @Override
  public void fire(Vector[] old, Vector[] changed) {
    for (int i = 0; i < triggers.size(); i++) {
      Activation activation = session.programs.activate(triggers.get(i), table);
      List<Body.Variable> variables = activation.code.body().variables();
      if (positions[i] == null) {
        positions[i] =
            variables.stream()
                .mapToInt(
                    variable ->
                        variable.type() != null
                            ? NO_COLUMN
                            : table.position(requireNonNull(table.column(variable.name()))))
                .toArray();
      }
      int[] columns = positions[i];
      Frame frame = activation.frame;
      for (int slot = 0; slot < columns.length; slot++) {
        if (columns[slot] != NO_COLUMN) {
          frame.load(
              slot, (variables.get(slot).role() == Body.Role.OLD ? old : changed)[columns[slot]]);
        }
      }
      session.programs.runInStatement(activation, session.identity);
      for (int slot = 0; slot < columns.length; slot++) {
        if (columns[slot] != NO_COLUMN && frame.isAssigned(slot)) {
          changed[columns[slot]] = frame.values().value(slot);
        }
      }
    }
  }
}
