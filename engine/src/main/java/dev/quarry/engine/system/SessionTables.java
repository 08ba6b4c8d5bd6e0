package dev.quarry.engine.system;

import dev.quarry.engine.insight.Work;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.types.ValueText;
import java.util.Map;
import java.util.Objects;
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
          SessionTables::userVariables);

  private SessionTables() {}

  private static void process(SystemView.Connection connection, TextRows rows) {
    boolean idle = connection.statement() == null;
    Work work = connection.work();
    rows.add(
        connection.id(),
        connection.user(),
        connection.host(),
        connection.database(),
        idle ? "Sleep" : "Query",
        connection.milliseconds() / 1000,
        idle
            ? ""
            : connection.waitsForLock()
                ? "Waiting for a lock"
                : Objects.requireNonNullElse(work.stage(), "executing"),
        connection.statement(),
        connection.milliseconds(),
        work.rowsRead(),
        work.done(),
        work.total() == 0 ? null : work.total(),
        work.memory());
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
