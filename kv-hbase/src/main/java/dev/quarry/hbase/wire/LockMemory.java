package dev.quarry.hbase.wire;

import com.google.protobuf.ByteString;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the heap that locks take, in a SQL node or in a region server. */
public final class LockMemory {
  /** What all transactions of this process share. */
  public static final LockMemory SHARED = new LockMemory(Runtime.getRuntime().maxMemory() / 4);

  private static final long OVERHEAD_PER_LOCK = 220;

  /** Large transactions must not keep small ones out. */
  private static final int ALWAYS_ALLOWED = 1 << 20;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public LockMemory(long limit) {
    this.limit = limit;
  }

  public static long sizeOf(ByteString key) {
    return OVERHEAD_PER_LOCK + key.size();
  }

  /** Negative to give bytes back. */
  public void add(long bytes) {
    used.addAndGet(bytes);
  }

  /** Whether a transaction that has so many bytes may take more. */
  public boolean hasRoomFor(long ownBytes) {
    return ownBytes < ALWAYS_ALLOWED || used.get() < limit;
  }
}
