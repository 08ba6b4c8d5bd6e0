package dev.quarry.engine.program;

import dev.quarry.parser.ast.Diagnostics;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.Step;
import dev.quarry.types.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a procedure can be given up at any of its statements and started again, as one that
 * runs where it may not block must be. That is so if a write is the last thing that it does.
 */
final class Repeatability {
  private Repeatability() {}

  static boolean holdsFor(Step root) {
    return holdsFor(root, true);
  }

  private static boolean holdsFor(@Nullable Step step, boolean isLast) {
    if (step instanceof Step.Sql sql) {
      // INTO a user variable, and SIGNAL, ask for a thread that may block before they act.
      return (isLast && sql.statement() instanceof Dml)
          || sql.statement() instanceof Invocation.SelectInto
          || sql.statement() instanceof Diagnostics.Raise;
    } else if (step instanceof Step.Block block) {
      List<Step> steps = block.steps();
      for (int i = 0; i < steps.size(); i++) {
        if (!holdsFor(steps.get(i), isLast && i == steps.size() - 1)) {
          return false;
        }
      }
      return block.handlers().isEmpty();
    } else if (step instanceof Step.If choice) {
      return holdsForBranches(choice.branches(), choice.otherwise(), isLast);
    } else if (step instanceof Step.Switch choice) {
      return holdsForBranches(choice.branches(), choice.otherwise(), isLast);
    }
    return step == null || step instanceof Step.Assign || step instanceof Step.Jump;
  }

  private static boolean holdsForBranches(
      List<Step> branches, @Nullable Step otherwise, boolean isLast) {
    return holdsFor(otherwise, isLast)
        && Lists.allMatch(branches, branch -> holdsFor(branch, isLast));
  }
}
