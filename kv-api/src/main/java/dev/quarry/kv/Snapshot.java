package dev.quarry.kv;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The committed contents of the store at one moment. Threads may share it. */
public interface Snapshot extends AutoCloseable {
  /** Orders snapshots: one with a higher version holds every commit of one with a lower. */
  long version();

  /** A cursor for long scans: it may block, and what it reads does not displace cached data. */
  Cursor openCursor();

  /**
   * In order, the keys of a range that commits have put or deleted since an earlier snapshot, which
   * is still open. Only for a store without {@link Capability#COMMIT_LISTENERS}.
   *
   * @return null if there are more than {@code limit}
   */
  default @Nullable List<byte[]> keysChangedSince(Snapshot earlier, KeyRange range, int limit) {
    throw new UnsupportedOperationException();
  }

  /**
   * Has a coprocessor request run beside the data, on one part of a range after another, and gives
   * the answer for each. Only with {@link Capability#REMOTE_FRAGMENTS}.
   */
  default Iterator<byte[]> execute(byte[] request, KeyRange range, boolean backward) {
    throw new UnsupportedOperationException();
  }

  /** Gives up one holder's use. Its cursors must be closed first. */
  @Override
  void close();
}
