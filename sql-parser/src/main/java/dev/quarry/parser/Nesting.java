package dev.quarry.parser;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;

/** Bounds the height of the syntax tree, and so the stack that every later pass over it needs. */
final class Nesting {
  private int depth;
  private int deepest;

  /** Starts a subtree. The result is to be given to {@link #leave}. */
  int enter() {
    int deepestOutside = deepest;
    deepest = depth++;
    wrap();
    return deepestOutside;
  }

  /** Notes that all of the subtree so far becomes the child of a new node, as in {@code a+b+c}. */
  void wrap() {
    if (++deepest > Parser.MAX_NESTING) {
      throw new SqlException(ErrorCode.NESTING_TOO_DEEP, Parser.MAX_NESTING);
    }
  }

  void leave(int deepestOutside) {
    depth--;
    deepest = Math.max(deepest, deepestOutside);
  }
}
