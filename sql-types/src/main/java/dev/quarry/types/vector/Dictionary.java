package dev.quarry.types.vector;

/**
 * Strings that never change, which vectors refer to by position. Work done for an entry can be
 * remembered for as long as the same dictionary keeps arriving. Entries need not be distinct. A row
 * is NULL exactly if its entry is.
 */
public final class Dictionary {
  private final BytesVector entries;
  private final boolean repeated;

  /** Takes over a vector that was filled by appending, and must not change again. */
  public Dictionary(BytesVector entries) {
    this(entries, false);
  }

  /** The same, for entries that are known to stand for several rows each. */
  public Dictionary(BytesVector entries, boolean repeated) {
    this.entries = entries;
    this.repeated = repeated;
  }

  public BytesVector entries() {
    return entries;
  }

  /**
   * Whether working through all entries is likely to pay, for one who has met so many rows of it.
   */
  public boolean isWorthReading(long rows) {
    return entries.size() <= 4 * Chunk.CAPACITY
        || (repeated && rows >= Chunk.CAPACITY / 2)
        || rows > entries.size();
  }

  public int size() {
    return entries.size();
  }
}
