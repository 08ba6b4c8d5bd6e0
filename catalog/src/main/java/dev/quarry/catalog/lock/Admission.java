package dev.quarry.catalog.lock;

/** What others may do to the tables that a schema change has claimed. */
public enum Admission {
  NOTHING,
  READS,
  READS_AND_WRITES
}
