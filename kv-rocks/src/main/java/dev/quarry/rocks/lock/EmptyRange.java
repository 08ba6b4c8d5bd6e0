package dev.quarry.rocks.lock;

/**
 * Keys that nobody has stored or may be about to store. It starts as a guess, which every exclusive
 * lock inside cuts short, and so does the first key that a scan then finds. Guarded by its stripe.
 */
public final class EmptyRange {
  final Key low;
  Key high;
  private final Key unknownFrom;

  EmptyRange(Key low, Key unknownFrom, Key high) {
    this.low = low;
    this.unknownFrom = unknownFrom;
    this.high = high;
  }

  /** Where the scan has to start: all before it was known to be empty. */
  public Key unknownFrom() {
    return unknownFrom;
  }

  boolean contains(Key key) {
    return key.compareTo(high) < 0 && key.compareTo(low) >= 0;
  }

  void endAt(Key key) {
    if (contains(key)) {
      high = key;
    }
  }
}
