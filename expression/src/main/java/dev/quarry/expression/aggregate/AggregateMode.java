package dev.quarry.expression.aggregate;

/** Which part of an aggregation an operator does. */
public enum AggregateMode {
  /** From rows to results. */
  COMPLETE,
  /** From some of the rows to partial states. A group may come out more than once. */
  PARTIAL,
  /** From partial states to results. */
  FINAL
}
