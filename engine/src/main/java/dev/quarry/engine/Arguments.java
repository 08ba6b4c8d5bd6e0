package dev.quarry.engine;

import dev.quarry.expression.Parameter;
import dev.quarry.types.vector.Parameters;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values in which the executions of one statement differ: its markers, or its literals. */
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

  /** The source text of one of a statement's literals. */
  record PinnedLiteral(int index, byte[] text) {}
}
