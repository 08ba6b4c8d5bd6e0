package dev.quarry.engine.system;

import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.types.ValueText;
import java.util.Map;
import java.util.function.Consumer;

/** The connections, the variables and the status counters, as tables. */
final class SessionTables {
  static final Map<String, Consumer<Reading>> FILLERS =
      Map.of(
          "PROCESSLIST",
          reading ->
              reading.view.connections().forEach(connection -> process(connection, reading.rows)),
          "session_variables",
          reading -> variables(reading, false),
          "global_variables",
          reading -> variables(reading, true),
          "persisted_variables",
          reading ->
              reading
                  .view
                  .persistedVariables()
                  .forEach(
                      (name, value) ->
                          reading.rows.add(name, SystemVariable.named(name).toText(value))),
          "session_status",
          SessionTables::status,
          "global_status",
          SessionTables::status,
          "user_variables_by_thread",
          SessionTables::userVariables,
          "quarry_lock_waits",
          reading ->
              reading.view.connections().stream()
                  .filter(SystemView.Connection::waitsForLock)
                  .forEach(connection -> reading.rows.add(connection.id())));

  private SessionTables() {}

  private static void process(SystemView.Connection connection, TextRows rows) {
    boolean idle = connection.statement() == null;
    rows.add(
        connection.id(),
        connection.user(),
        connection.host(),
        connection.database(),
        idle ? "Sleep" : "Query",
        connection.seconds(),
        idle ? "" : connection.waitsForLock() ? "Waiting for a lock" : "executing",
        connection.statement());
  }

  private static void variables(Reading reading, boolean global) {
    for (SystemVariable variable : SystemVariable.values()) {
      if (global && variable.isOfSession()) {
        continue;
      }
      Variables values =
          global || variable.isGlobal()
              ? reading.view.globalVariables()
              : reading.view.sessionVariables();
      reading.rows.add(variable.sqlName(), values.text(variable));
    }
  }

  private static void status(Reading reading) {
    reading.view.status().forEach((name, value) -> reading.rows.add(name, value.toString()));
  }

  /** Only the session's own. */
  private static void userVariables(Reading reading) {
    reading
        .view
        .userVariables()
        .forEach(
            (name, value) ->
                reading.rows.add(
                    reading.view.connectionId(),
                    name,
                    value.value() == null || value.value() instanceof byte[]
                        ? value.value()
                        : ValueText.toString(value.toVector(), 0, value.type())));
  }
}
