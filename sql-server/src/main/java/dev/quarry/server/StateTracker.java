package dev.quarry.server;

import com.google.common.base.Splitter;
import dev.quarry.engine.Session;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.protocol.StateChanges;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds what has changed in a session since its client was last told. */
final class StateTracker {
  private final Session session;
  private Variables reported;
  private @Nullable String reportedDatabase;

  StateTracker(Session session) {
    this.session = session;
    reported = session.variables();
  }

  @Nullable StateChanges takeChanges() {
    Variables now = session.variables();
    String database = session.database();
    boolean moved = !Objects.equals(database, reportedDatabase);
    if (now == reported && !moved) {
      return null;
    }
    Map<String, String> changed = new TreeMap<>();
    for (SystemVariable variable : tracked(now)) {
      if (!Objects.equals(now.get(variable), reported.get(variable))) {
        changed.put(variable.sqlName(), now.text(variable));
      }
    }
    reported = now;
    reportedDatabase = database;
    boolean tellsDatabase = moved && now.isOn(SystemVariable.SESSION_TRACK_SCHEMA);
    return changed.isEmpty() && !tellsDatabase
        ? null
        : new StateChanges(
            changed, tellsDatabase ? Objects.requireNonNullElse(database, "") : null);
  }

  private static List<SystemVariable> tracked(Variables variables) {
    List<String> names =
        Splitter.on(',')
            .trimResults()
            .splitToList(variables.text(SystemVariable.SESSION_TRACK_SYSTEM_VARIABLES));
    return names.contains("*")
        ? List.of(SystemVariable.values())
        : names.stream().map(SystemVariable::find).filter(Objects::nonNull).toList();
  }
}
