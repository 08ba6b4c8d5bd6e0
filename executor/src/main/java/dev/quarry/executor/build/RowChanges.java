package dev.quarry.executor.build;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Snapshot;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a table's rows differ between two snapshots.
 *
 * @param candidates the keys that may differ, or null if any may
 */
record RowChanges(int space, Snapshot before, Snapshot after, @Nullable List<byte[]> candidates) {
  /** Visits the earlier versions of the rows that were changed or deleted. */
  void forEachRemoved(EvaluationContext context, Consumer<Bytes> visitor) {
    forEachOnlyIn(before, after, context, visitor);
  }

  /** Visits the later versions of the rows that were changed or inserted. */
  void forEachAdded(EvaluationContext context, Consumer<Bytes> visitor) {
    forEachOnlyIn(after, before, context, visitor);
  }

  private void forEachOnlyIn(
      Snapshot one, Snapshot other, EvaluationContext context, Consumer<Bytes> visitor) {
    try (Cursor rows = one.openCursor();
        Cursor rivals = other.openCursor()) {
      if (candidates == null) {
        compareAll(rows, rivals, context, visitor);
        return;
      }
      for (byte[] key : candidates) {
        if (rows.get(key, key.length)
            && !(rivals.get(key, key.length) && rivals.value().compareTo(rows.value()) == 0)) {
          visitor.accept(rows.value());
        }
      }
    }
  }

  private void compareAll(
      Cursor rows, Cursor rivals, EvaluationContext context, Consumer<Bytes> visitor) {
    rows.seek(KeyRange.ofSpace(space), false);
    rivals.seek(KeyRange.ofSpace(space), false);
    boolean hasRival = rivals.next();
    while (rows.next()) {
      context.checkCancelled();
      while (hasRival && rivals.key().compareTo(rows.key()) < 0) {
        hasRival = rivals.next();
      }
      // A row holds its key's columns.
      if (!hasRival || rivals.value().compareTo(rows.value()) != 0) {
        visitor.accept(rows.value());
      }
    }
  }
}
