package dev.quarry.kv;

/**
 * Work that was forbidden to wait would have had to. The caller undoes the statement and runs it
 * again on a thread that may wait.
 */
public final class WouldBlock extends RuntimeException {
  @SuppressWarnings("StaticAssignmentOfThrowable") // it has no stack trace or other state
  public static final WouldBlock INSTANCE = new WouldBlock();

  private WouldBlock() {
    super("would block", null, false, false);
  }
}
