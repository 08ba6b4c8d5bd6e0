package dev.quarry.planner.access;

import dev.quarry.planner.physical.TableScan;

/** A scan, and what it costs to read as much of it as is wanted. */
public record AccessPath(TableScan scan, double cost) {}
