package dev.quarry.engine.program;

import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Step;
import org.jspecify.annotations.Nullable;

/** The handlers that are in force: those of a block, and then those around it. */
record Handlers(Step.Block block, @Nullable Handlers outer) {
  /** A handler, and the place where it was declared. */
  record Found(Step.Handler handler, Handlers scope) {}

  /** In the innermost block that has any for the condition, the most specific one. */
  @Nullable Found find(Warning condition) {
    Step.Handler best = null;
    Step.Match bestMatch = null;
    for (Step.Handler handler : block.handlers()) {
      for (Step.Condition wanted : handler.conditions()) {
        boolean closer =
            bestMatch == null
                || (!wanted.value().isEmpty() && wanted.match().compareTo(bestMatch) < 0);
        if (closer && matches(wanted, condition)) {
          best = handler;
          bestMatch = wanted.match();
        }
      }
    }
    return best != null ? new Found(best, this) : outer == null ? null : outer.find(condition);
  }

  private static boolean matches(Step.Condition wanted, Warning condition) {
    String state = condition.sqlState();
    return switch (wanted.match()) {
      case NUMBER -> wanted.value().equals(Integer.toString(condition.number()));
      case SQLSTATE -> wanted.value().equals(state);
      case NOT_FOUND -> state.startsWith("02");
      case SQLWARNING -> state.startsWith("01") || condition.level() == Warning.Level.WARNING;
      case SQLEXCEPTION ->
          !state.startsWith("01")
              && !state.startsWith("02")
              && condition.level() == Warning.Level.ERROR;
    };
  }
}
