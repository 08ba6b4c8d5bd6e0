package dev.quarry.operators;

/** Rows that one operator keeps for scans elsewhere in its tree. */
public interface WorkRows {
  Operator newScan();
}
