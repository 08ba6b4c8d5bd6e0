package dev.quarry.catalog.schema;

/**
 * One column of an index. NULL is the lowest value.
 *
 * @param prefixLength how many of a string's first characters the key holds; 0 for all
 */
public record IndexPart(Column column, boolean descending, int prefixLength) {
  public IndexPart(Column column, boolean descending) {
    this(column, descending, 0);
  }

  public boolean isPrefix() {
    return prefixLength > 0;
  }
}
