package dev.quarry.kv;

/**
 * Hears of changes before any snapshot can see them, on the committing thread. It must not wait. A
 * commit that it heard of may still fail, or be announced again.
 */
public interface CommitListener {
  /** A key is about to be put or deleted. The bytes are valid only during the call. */
  void keyWritten(Bytes key);

  /**
   * Any keys of a space are about to change: the commit is a very large one, or drops a range of
   * it.
   */
  void spaceWritten(int space);
}
