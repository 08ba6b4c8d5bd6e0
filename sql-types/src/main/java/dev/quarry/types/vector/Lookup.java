package dev.quarry.types.vector;

import org.jspecify.annotations.Nullable;

/** Values that never change and are fetched by position. Strings come out as dictionary codes. */
public final class Lookup {
  private final Vector values;
  private final @Nullable Dictionary dictionary;

  /** Takes over a vector that was filled by appending. */
  public Lookup(Vector values) {
    this.values = values;
    dictionary = values instanceof BytesVector strings ? new Dictionary(strings) : null;
  }

  public Vector values() {
    return values;
  }

  public void gather(int[] positions, int count, Vector target) {
    if (dictionary == null) {
      target.gather(values, positions, count);
    } else {
      System.arraycopy(
          positions, 0, ((BytesVector) target).resetToCodes(dictionary, count), 0, count);
      target.copyNulls(values, positions, count, 0);
    }
  }
}
