package dev.quarry.executor.build;

import com.google.common.collect.Sets;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.CommitListener;
import dev.quarry.kv.Keys;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes the keys of one space that commits write. Writers do nothing else for a build. */
final class HeardChanges implements ChangeLog, CommitListener {
  /** Replaying so many rows holds writers up for some tens of milliseconds. */
  private static final int FEW = 2_000;

  private final Store store;
  private final int space;
  private final long memoryLimit;

  /** Null once they are too many to hold, or a commit has not named them. */
  private @Nullable Set<ByteBuffer> keys = new HashSet<>();

  private long bytes;

  HeardChanges(Store store, int space, long memoryLimit) {
    this.store = store;
    this.space = space;
    this.memoryLimit = memoryLimit;
  }

  @Override
  public void keyWritten(Bytes key) {
    if (Keys.space(key.data()) == space) {
      note(key.toArray());
    }
  }

  private synchronized void note(byte[] key) {
    if (keys != null && keys.add(ByteBuffer.wrap(key))) {
      bytes += key.length + OVERHEAD_PER_KEY;
      keys = bytes > memoryLimit ? null : keys;
    }
  }

  @Override
  public synchronized void spaceWritten(int written) {
    keys = written == space ? null : keys;
  }

  @Override
  public int few() {
    return FEW;
  }

  @Override
  public synchronized boolean hasAtMost(int count, Snapshot last) {
    return keys != null && keys.size() <= count;
  }

  @Override
  public RowChanges advance(Snapshot last) {
    Set<ByteBuffer> earlier = restart();
    Snapshot next = store.newestSnapshot();
    // A commit that came between the two lines above may be in either snapshot's changes.
    Set<ByteBuffer> later = copy();
    List<byte[]> candidates =
        earlier == null || later == null
            ? null
            : Sets.union(earlier, later).stream()
                .map(HeardChanges::bytesOf)
                .sorted(Arrays::compareUnsigned)
                .toList();
    return new RowChanges(space, last, next, candidates);
  }

  @SuppressWarnings("ByteBufferBackingArray") // each wraps a whole array
  private static byte[] bytesOf(ByteBuffer key) {
    return key.array();
  }

  private synchronized @Nullable Set<ByteBuffer> restart() {
    Set<ByteBuffer> noted = keys;
    keys = new HashSet<>();
    bytes = 0;
    return noted;
  }

  private synchronized @Nullable Set<ByteBuffer> copy() {
    return keys == null ? null : new HashSet<>(keys);
  }

  @Override
  public void close() {
    store.removeCommitListener(this);
  }
}
