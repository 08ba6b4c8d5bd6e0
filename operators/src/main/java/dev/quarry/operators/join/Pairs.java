package dev.quarry.operators.join;

import dev.quarry.types.memory.Capacities;

/** Positions of probe rows and of the rows that they match. */
final class Pairs {
  int[] probeRows = {};
  int[] otherRows = {};
  int count;

  void makeRoom(int more) {
    probeRows = Capacities.atLeast(probeRows, count + more);
    otherRows = Capacities.atLeast(otherRows, count + more);
  }

  /** Keeps the pairs at the listed positions, which ascend. */
  void retain(int[] positions, int kept) {
    for (int i = 0; i < kept; i++) {
      probeRows[i] = probeRows[positions[i]];
      otherRows[i] = otherRows[positions[i]];
    }
    count = kept;
  }
}
