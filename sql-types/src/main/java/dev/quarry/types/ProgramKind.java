package dev.quarry.types;

/** The kinds of stored program. Each has names of its own within a database. */
public enum ProgramKind {
  PROCEDURE,
  FUNCTION,
  TRIGGER,
  EVENT;

  /** Whether it runs as a part of another statement, which it may neither end nor answer for. */
  public boolean runsInStatement() {
    return this == FUNCTION || this == TRIGGER;
  }

  public boolean isRoutine() {
    return this == PROCEDURE || this == FUNCTION;
  }
}
