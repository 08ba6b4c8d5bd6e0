package dev.quarry.expression;

/** One item of an ORDER BY. NULL comes first when ascending. */
public record SortKey(Expression expression, boolean descending) {
  @Override
  public String toString() {
    return descending ? expression + " desc" : expression.toString();
  }
}
