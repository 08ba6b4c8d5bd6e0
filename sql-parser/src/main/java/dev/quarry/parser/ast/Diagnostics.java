package dev.quarry.parser.ast;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement that raises conditions or reads them. */
public sealed interface Diagnostics extends Statement {
  /**
   * SIGNAL, or RESIGNAL, which may keep the SQLSTATE.
   *
   * @param items by their upper-case names
   */
  record Raise(boolean again, @Nullable String sqlState, Map<String, Expr> items)
      implements Diagnostics {}

  /**
   * GET DIAGNOSTICS.
   *
   * @param condition the number of one, or null to ask about the statement
   * @param targets a variable for each item
   */
  record Get(boolean stacked, @Nullable Expr condition, List<Expr> targets, List<String> items)
      implements Diagnostics {}
}
