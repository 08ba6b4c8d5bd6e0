package dev.quarry.types.vector;

/**
 * Strings that never change, which vectors refer to by position. Work done for an entry can be
 * remembered for as long as the same dictionary keeps arriving. Entries need not be distinct. A row
 * is NULL exactly if its entry is.
 */
public final class Dictionary {
  private final BytesVector entries;

  /** Takes over a vector that was filled by appending, and must not change again. */
  public Dictionary(BytesVector entries) {
    this.entries = entries;
  }

  public BytesVector entries() {
    return entries;
  }

  /** Whether working through all entries costs no more than a few chunks of rows. */
  public boolean isSmall() {
    return entries.size() <= 4 * Chunk.CAPACITY;
  }

  public int size() {
    return entries.size();
  }
}
