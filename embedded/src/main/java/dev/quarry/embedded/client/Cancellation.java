package dev.quarry.embedded.client;

/**
 * Stands for the statements of one call, such as a batch or a script. Once it is {@linkplain
 * LocalConnection#cancel cancelled}, the running one stops and no other starts.
 */
public final class Cancellation {
  volatile boolean requested;

  public boolean isRequested() {
    return requested;
  }
}
