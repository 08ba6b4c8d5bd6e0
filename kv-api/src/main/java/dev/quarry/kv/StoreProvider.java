package dev.quarry.kv;

import java.nio.file.Path;

/** Opens the stores of one scheme of URLs. A plug-in offers it as a service. */
public interface StoreProvider {
  /** What stands before "://". */
  String scheme();

  /**
   * Opens a store, or creates it. A failure is a {@link StoreException} with one line for the user.
   *
   * @param scratch a local directory for temporary files, which exists and is this node's own
   * @param heapBytes the size that its budgets are shares of
   */
  Store open(String url, Path scratch, long heapBytes);
}
