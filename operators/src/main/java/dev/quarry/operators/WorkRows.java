package dev.quarry.operators;

import java.util.List;

/** Rows that one operator keeps for scans elsewhere in its tree. */
public interface WorkRows {
  /** At most that many lanes, which together read each row once. */
  List<Operator> newScans(int lanes);
}
