package dev.quarry.rocks;

import com.google.common.primitives.Longs;

/**
 * How much memory each part of the store may take.
 *
 * @param blockCacheBytes native; holds indexes and filters as well as data
 * @param pageCacheBytes heap
 * @param memtableBytes native, for each of up to three memtables
 * @param writeBufferBytes heap, per transaction. A larger one spills, and commits by ingestion
 * @param locksPerTransaction past this many, a transaction's locks merge into ranges
 */
public record StoreLimits(
    long blockCacheBytes,
    long pageCacheBytes,
    long memtableBytes,
    long writeBufferBytes,
    int locksPerTransaction) {
  private static final long MEGABYTE = 1 << 20;

  /**
   * What the JVM takes beside its heap, whatever that is: classes, compiled code, thread stacks.
   */
  private static final long JVM_OVERHEAD = 160 * MEGABYTE;

  /** Limits that keep memory outside a heap of that size below the heap's own. */
  public static StoreLimits forHeap(long heapBytes) {
    return new StoreLimits(
        Math.max(heapBytes / 16, heapBytes * 2 / 5 - JVM_OVERHEAD),
        heapBytes / 8,
        Longs.constrainToRange(heapBytes / 16, MEGABYTE, 64 * MEGABYTE),
        Longs.constrainToRange(heapBytes / 64, MEGABYTE, 16 * MEGABYTE),
        (int) Longs.constrainToRange(heapBytes / 8192, 1 << 12, 1 << 16));
  }
}
