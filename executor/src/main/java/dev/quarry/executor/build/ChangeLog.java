package dev.quarry.executor.build;

import dev.quarry.kv.Capability;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;

/** Tells a build which rows of its table have changed since the snapshot that it has reached. */
interface ChangeLog extends AutoCloseable {
  /** What the heap takes for a key in a set, beside its bytes. */
  int OVERHEAD_PER_KEY = 112;

  /** Nobody may write the space between the build's first snapshot and this call. */
  static ChangeLog open(Store store, int space, long memoryLimit) {
    if (!store.has(Capability.COMMIT_LISTENERS)) {
      return new StoredChanges(store, space, memoryLimit);
    }
    HeardChanges heard = new HeardChanges(store, space, memoryLimit);
    store.addCommitListener(heard);
    return heard;
  }

  /** How many changed rows writers can be made to wait for. */
  int few();

  boolean hasAtMost(int count, Snapshot last);

  /** Takes a new snapshot, and tells how it differs from the one that the last call took. */
  RowChanges advance(Snapshot last);

  @Override
  void close();
}
