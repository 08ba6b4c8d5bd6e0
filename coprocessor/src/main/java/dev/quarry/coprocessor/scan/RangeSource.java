package dev.quarry.coprocessor.scan;

/** Works out a scan's key ranges when it starts. */
public interface RangeSource {
  /** Adds to {@code ranges}, which is empty, and leaves them ascending and apart. */
  void fill(KeyRanges ranges);
}
