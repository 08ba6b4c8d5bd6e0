package dev.quarry.engine.system;

import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import java.util.List;
import java.util.function.BiConsumer;

/** The system variables and status counters, as tables. */
final class VariableTables {
  static final List<SystemTable> TABLES =
      List.of(
          table("session_variables", (view, rows) -> list(view.sessionVariables(), rows)),
          table("global_variables", (view, rows) -> list(view.globalVariables(), rows)),
          table("session_status", VariableTables::status),
          table("global_status", VariableTables::status));

  private VariableTables() {}

  private static SystemTable table(String name, BiConsumer<SystemView, TextRows> filler) {
    return SystemTable.of(
        SystemTables.PERFORMANCE_SCHEMA, name, "VARIABLE_NAME, VARIABLE_VALUE", filler);
  }

  private static void list(Variables values, TextRows rows) {
    for (SystemVariable variable : SystemVariable.values()) {
      rows.add(variable.sqlName(), values.text(variable));
    }
  }

  private static void status(SystemView view, TextRows rows) {
    view.status().forEach((name, value) -> rows.add(name, value.toString()));
  }
}
