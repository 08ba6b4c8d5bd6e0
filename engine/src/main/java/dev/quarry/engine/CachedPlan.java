package dev.quarry.engine;

import dev.quarry.planner.PlannedStatement;
import dev.quarry.types.SqlType;
import java.util.Arrays;
import java.util.List;

/** A small plan that is blind to its parameters, and the arguments that it is good for. */
record CachedPlan(
    PlannedStatement planned, SqlType[] parameterTypes, List<Arguments.PinnedLiteral> pinned) {
  static CachedPlan of(PlannedStatement planned, Arguments arguments) {
    SqlType[] types = new SqlType[arguments.count()];
    Arrays.setAll(types, arguments.parameters()::type);
    return new CachedPlan(planned, types, arguments.pin(planned.freeLiterals()));
  }

  boolean suits(Arguments arguments) {
    for (int i = 0; i < parameterTypes.length; i++) {
      SqlType type = arguments.parameters().type(i);
      if (type != parameterTypes[i] && !type.equals(parameterTypes[i])) {
        return false;
      }
    }
    for (int i = 0; i < pinned.size(); i++) {
      if (!arguments.has(pinned.get(i))) {
        return false;
      }
    }
    return true;
  }
}
