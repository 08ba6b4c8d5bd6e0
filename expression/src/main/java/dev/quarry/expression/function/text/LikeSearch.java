package dev.quarry.expression.function.text;

import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.LongVector;
import java.util.Arrays;

/**
 * LIKE with a constant pattern, for strings that lie one after another in memory. One search runs
 * through them all for the pattern's longest piece, and only where it stops is a string matched.
 */
public final class LikeSearch {
  private final LikePattern pattern;
  private final BytePiece piece;
  private final boolean stopsAtAccents;
  private final Slice text = new Slice();

  LikeSearch(LikePattern pattern, BytePiece piece, boolean stopsAtAccents) {
    this.pattern = pattern;
    this.piece = piece;
    this.stopsAtAccents = stopsAtAccents;
  }

  /** Takes strings that {@linkplain BytesVector#liesInOrder lie in order}. */
  public void matchAll(BytesVector strings, LongVector result) {
    int size = strings.size();
    result.reset(size);
    result.addNullsOf(strings);
    long[] matches = result.values();
    Arrays.fill(matches, 0, size, 0);
    int end = strings.end(size - 1);
    for (int row = 0; row < size; row++) {
      int stop = piece.firstSuspect(strings.data(), strings.start(row), end, stopsAtAccents);
      if (stop >= end) {
        return;
      }
      while (strings.end(row) <= stop) {
        row++;
      }
      matches[row] = pattern.matches(strings.get(row, text)) ? 1 : 0;
    }
  }
}
