package dev.quarry.planner.access;

import dev.quarry.planner.physical.IndexRange;
import dev.quarry.planner.physical.TableScan;

/** A scan, and what it costs to read as much of it as is wanted. */
public record AccessPath(TableScan scan, double cost) {
  public boolean readsAll() {
    return scan.ranges().contains(IndexRange.ALL);
  }

  /** What indexes may cost and still be chosen in its place. */
  public double costToBeat() {
    return readsAll() ? cost * AccessPaths.INDEX_PREFERENCE : cost;
  }
}
