package dev.quarry.engine.system;

import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import java.util.List;
import java.util.function.BiConsumer;

/** The system variables, the status counters and the connections that wait for locks, as tables. */
final class VariableTables {
  static final List<SystemTable> TABLES =
      List.of(
          table("session_variables", (view, rows) -> list(view, false, rows)),
          table("global_variables", (view, rows) -> list(view, true, rows)),
          table("session_status", VariableTables::status),
          table("global_status", VariableTables::status),
          SystemTable.of(
              SystemTables.PERFORMANCE_SCHEMA,
              "quarry_lock_waits",
              "PROCESSLIST_ID#",
              (view, rows) -> view.waitingConnections().get().forEach(rows::add)));

  private VariableTables() {}

  private static SystemTable table(String name, BiConsumer<SystemView, TextRows> filler) {
    return SystemTable.of(
        SystemTables.PERFORMANCE_SCHEMA, name, "VARIABLE_NAME, VARIABLE_VALUE", filler);
  }

  private static void list(SystemView view, boolean global, TextRows rows) {
    for (SystemVariable variable : SystemVariable.values()) {
      Variables values =
          global || variable.isGlobal() ? view.globalVariables() : view.sessionVariables();
      rows.add(variable.sqlName(), values.text(variable));
    }
  }

  private static void status(SystemView view, TextRows rows) {
    view.status().forEach((name, value) -> rows.add(name, value.toString()));
  }
}
