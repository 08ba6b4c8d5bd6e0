package dev.quarry.executor.build;

import com.google.common.primitives.Ints;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;

/** Asks the store for the changed keys, where this process does not hear of every commit. */
record StoredChanges(Store store, int space, long memoryLimit) implements ChangeLog {
  /** Each row that is replayed costs several round trips. */
  private static final int FEW = 200;

  @Override
  public int few() {
    return FEW;
  }

  @Override
  public boolean hasAtMost(int count, Snapshot last) {
    try (Snapshot now = store.newestSnapshot()) {
      return now.keysChangedSince(last, KeyRange.ofSpace(space), count) != null;
    }
  }

  @Override
  public RowChanges advance(Snapshot last) {
    int limit = Ints.saturatedCast(memoryLimit / (2 * OVERHEAD_PER_KEY));
    Snapshot next = store.newestSnapshot();
    try {
      return new RowChanges(
          space, last, next, next.keysChangedSince(last, KeyRange.ofSpace(space), limit));
    } catch (RuntimeException e) {
      next.close();
      throw e;
    }
  }

  @Override
  public void close() {}
}
