package dev.quarry.parser.ast;

/** Which value of a system variable a statement names. */
public enum VariableScope {
  /** No scope was written. */
  UNSTATED,
  SESSION,
  GLOBAL
}
