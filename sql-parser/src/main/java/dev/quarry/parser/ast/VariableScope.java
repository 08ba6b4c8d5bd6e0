package dev.quarry.parser.ast;

/** Which value of a system variable a statement names. */
public enum VariableScope {
  /** No scope was written. */
  UNSTATED,
  SESSION,
  GLOBAL,
  /** Global, and kept for later starts. Only in SET. */
  PERSIST,
  /** For later starts alone. Only in SET. */
  PERSIST_ONLY;

  public boolean isGlobal() {
    return this != UNSTATED && this != SESSION;
  }
}
