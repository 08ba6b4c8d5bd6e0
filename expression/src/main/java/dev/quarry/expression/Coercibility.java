package dev.quarry.expression;

/** How firmly a string holds on to its collation, firmest first, as COERCIBILITY() numbers it. */
public enum Coercibility {
  EXPLICIT,
  /** Of a string made from two whose collations conflict. It cannot be compared. */
  NONE,
  IMPLICIT,
  SYSCONST,
  COERCIBLE,
  NUMERIC,
  IGNORABLE;

  @SuppressWarnings("EnumOrdinal")
  public int number() {
    return ordinal();
  }
}
