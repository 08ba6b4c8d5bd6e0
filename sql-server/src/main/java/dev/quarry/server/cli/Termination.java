package dev.quarry.server.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/**
 * Turns SIGTERM and Ctrl-C into a request to stop, and keeps the JVM alive until the command has
 * closed what it opened, this last of all.
 */
final class Termination implements AutoCloseable {
  private final CompletableFuture<Void> requested = new CompletableFuture<>();
  private final CountDownLatch closed = new CountDownLatch(1);

  Termination() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "quarry-shutdown"));
  }

  private void stop() {
    if (closed.getCount() > 0) {
      requested.complete(null);
      Uninterruptibles.awaitUninterruptibly(closed);
    }
  }

  boolean isRequested() {
    return requested.isDone();
  }

  void await() {
    requested.join();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // nothing follows the action
  void onRequest(Runnable action) {
    requested.thenRun(action);
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
