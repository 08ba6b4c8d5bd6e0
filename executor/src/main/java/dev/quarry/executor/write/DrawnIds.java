package dev.quarry.executor.write;

import dev.quarry.catalog.Sequence;
import java.util.ArrayList;
import java.util.List;

/**
 * The AUTO_INCREMENT values that a statement and its triggers have drawn while it could not block.
 * If it has to start again, it gets the same ones, and so leaves no gaps.
 */
public final class DrawnIds {
  private record Draw(Sequence sequence, long count, long first) {}

  private final List<Draw> draws = new ArrayList<>();
  private int position;

  public void beginStatement(boolean repeating) {
    position = 0;
    if (!repeating) {
      draws.clear();
    }
  }

  long draw(Sequence sequence, long count, long max, WriteContext context) {
    Draw earlier = position < draws.size() ? draws.get(position++) : null;
    if (earlier != null && earlier.sequence == sequence && earlier.count == count) {
      return earlier.first;
    }
    long first = sequence.draw(count, context.idStep, context.idOffset, max);
    if (!context.session.transaction().mayBlock()) {
      draws.add(new Draw(sequence, count, first));
      position = draws.size();
    }
    return first;
  }
}
