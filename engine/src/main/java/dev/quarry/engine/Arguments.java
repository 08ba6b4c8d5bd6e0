package dev.quarry.engine;

import dev.quarry.engine.program.Frame;
import dev.quarry.expression.Parameter;
import dev.quarry.types.vector.Parameters;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values in which the executions of one statement differ: its markers, its literals, or the
 * variables of its program.
 */
interface Arguments {
  Parameters parameters();

  /** How many of the parameters are in use. */
  default int count() {
    return parameters().count();
  }

  /** The parameter for the literal at a position of the text, or null if it must stay a literal. */
  default @Nullable Parameter forLiteralAt(int position) {
    return null;
  }

  /** The literals that a plan depends on, to be told from those of other executions. */
  default List<PinnedLiteral> pin(Set<Integer> freeLiterals) {
    return List.of();
  }

  default boolean has(PinnedLiteral literal) {
    return false;
  }

  /** The variables of the stored program that the statement is in, if any. */
  default @Nullable Frame frame() {
    return null;
  }

  /** Where a stored program keeps the plans for one of its statements or expressions. */
  default @Nullable StatementPlans plansFor(Object syntax) {
    return null;
  }

  /** The source text of one of a statement's literals. */
  record PinnedLiteral(int index, byte[] text) {}
}
