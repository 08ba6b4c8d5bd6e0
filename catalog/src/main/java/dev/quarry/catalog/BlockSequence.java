package dev.quarry.catalog;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Issues values that are unique among the nodes, but ascend only on each. It takes them from a
 * shared sequence a block at a time and one block ahead, so a draw does not wait for the store.
 */
final class BlockSequence extends Sequence {
  private final Sequence source;
  private final long blockSize;
  private CompletableFuture<Long> nextBlock;
  private long next;
  private long left;

  BlockSequence(Sequence source, long blockSize) {
    super(0);
    this.source = source;
    this.blockSize = blockSize;
    nextBlock = CompletableFuture.completedFuture(takeBlock());
  }

  private long takeBlock() {
    return source.draw(blockSize, Long.MAX_VALUE);
  }

  /** Only for consecutive values, with no limit within reach. */
  @Override
  public synchronized long draw(long count, long step, long offset, long max) {
    if (count > blockSize) {
      return source.draw(count, max);
    }
    if (count > left) {
      try {
        next = nextBlock.join();
      } catch (CompletionException storeWasAway) {
        next = takeBlock();
      }
      left = blockSize;
      nextBlock = CompletableFuture.supplyAsync(this::takeBlock, BlockSequence::runApart);
    }
    left -= count;
    next += count;
    return next - count;
  }

  private static void runApart(Runnable task) {
    Thread thread = new Thread(task, "quarry-ids");
    thread.setDaemon(true);
    thread.start();
  }
}
