package dev.quarry.types.memory;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A number of bytes that threads share. */
public final class MemoryBudget {
  private final long limit;
  private final @Nullable MemoryBudget whole;
  private final AtomicLong used = new AtomicLong();
  private final AtomicLong peak = new AtomicLong();
  private long quota = Long.MAX_VALUE;

  public MemoryBudget(long limit) {
    this(limit, null);
  }

  private MemoryBudget(long limit, @Nullable MemoryBudget whole) {
    this.limit = limit;
    this.whole = whole;
  }

  /** A way to draw on this budget that counts what is taken through it. */
  public MemoryBudget metered() {
    return new MemoryBudget(limit, this);
  }

  /** Past a quota there is no spilling: the statement fails. */
  public void setQuota(long bytes) {
    quota = bytes;
  }

  /** Starts {@link #peak} anew. */
  public void resetPeak() {
    peak.setPlain(0);
  }

  public long limit() {
    return limit;
  }

  public long used() {
    return used.get();
  }

  /** The most that has been in use at once. */
  public long peak() {
    return peak.get();
  }

  /** Takes the bytes, or fails the statement. */
  public void reserve(long bytes) {
    if (!tryReserve(bytes)) {
      throw new SqlException(ErrorCode.OUT_OF_MEMORY, bytes);
    }
  }

  /** Takes the bytes if they fit. */
  public boolean tryReserve(long bytes) {
    return tryReserve(bytes, 0);
  }

  /** Takes the bytes if that leaves {@code spared} free. */
  boolean tryReserve(long bytes, long spared) {
    long total = used.addAndGet(bytes);
    if (total > quota) {
      used.addAndGet(-bytes);
      throw new SqlException(ErrorCode.QUOTA_EXCEEDED, "quarry_max_memory", quota);
    }
    if (whole != null ? !whole.tryReserve(bytes, spared) : total > limit - spared) {
      used.addAndGet(-bytes);
      return false;
    }
    peak.accumulateAndGet(total, Math::max);
    return true;
  }

  public void release(long bytes) {
    used.addAndGet(-bytes);
    if (whole != null) {
      whole.release(bytes);
    }
  }
}
