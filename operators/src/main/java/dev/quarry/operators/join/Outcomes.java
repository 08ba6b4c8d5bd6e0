package dev.quarry.operators.join;

import dev.quarry.types.memory.Capacities;
import java.util.Arrays;

/** What is known about whether each of some rows has a match. */
final class Outcomes {
  static final byte NO_MATCH = 0;
  static final byte MATCH = 1;

  /** No match, but a comparison with NULL may have hidden one. */
  static final byte UNKNOWN = 2;

  byte[] ofRow = {};

  void reset(int rows) {
    if (ofRow.length < rows) {
      ofRow = new byte[Capacities.grow(ofRow.length, rows)];
    } else {
      Arrays.fill(ofRow, 0, rows, NO_MATCH);
    }
  }
}
