package dev.quarry.types.text;

/** A character set with its rules for comparing. */
@SuppressWarnings("ImmutableEnumChecker") // collators are stateless
public enum Collation {
  BINARY(63, new BinaryCollator()),
  UTF8MB4_0900_AI_CI(255, new BinaryCollator());

  private final int id;
  private final Collator collator;

  Collation(int id, Collator collator) {
    this.id = id;
    this.collator = collator;
  }

  /** MySQL's number for it, used on the wire and on disk. */
  public int id() {
    return id;
  }

  public Collator collator() {
    return collator;
  }
}
