package dev.quarry.engine;

import dev.quarry.coprocessor.columns.ColumnCopy;

/**
 * The budgets of an engine, in bytes, and the sizes at which it changes how it works.
 *
 * @param queryMemory for the hash tables and buffers of all running statements
 * @param parallelism the threads that one large statement uses
 * @param largeScanRows from this estimate on, a scan uses them and the column copy
 * @param maxRowsInMemory a sort, a hash table or a window spills beyond this, even with memory to
 *     spare
 * @param cachesAtOnce whether a text statement is planned for the cache when it is first seen, and
 *     not the second time
 */
public record EngineOptions(
    long queryMemory,
    long columnCopyMemory,
    int parallelism,
    int largeScanRows,
    int segmentRows,
    long maxRowsInMemory,
    boolean cachesAtOnce) {
  /** Arrays that grow are briefly there twice, so the budgets leave much of the heap free. */
  public static EngineOptions forHeap(long heapBytes) {
    return new EngineOptions(
        heapBytes * 3 / 10,
        heapBytes * 3 / 10,
        Runtime.getRuntime().availableProcessors(),
        2000,
        ColumnCopy.DEFAULT_SEGMENT_ROWS,
        Long.MAX_VALUE,
        false);
  }
}
