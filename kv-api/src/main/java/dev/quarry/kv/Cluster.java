package dev.quarry.kv;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * One node's dealings with the others that use the same store. Any call may wait for the network.
 *
 * <p>A node that stops answering is expelled. From then on it can take no snapshot and make no
 * commit, and only then do the others hear that it has left.
 */
public interface Cluster {
  /** What a node does about the others. */
  interface Member {
    /**
     * Called on a thread of its own for each notice of another node. It may stay until the notice
     * is withdrawn.
     */
    void follow(ForeignNotice notice);

    /**
     * Another node has closed or been expelled. Its notices count as withdrawn only once this has
     * returned. After a {@link StoreException} it is called again.
     */
    void left(long node);
  }

  /** Something that this node tells all others, also those that join while it stands. */
  interface Notice extends AutoCloseable {
    /** Waits until each other node has acknowledged it or left, and returns false after a time. */
    boolean awaitAcknowledged(Duration limit);

    /** Withdraws it, without waiting for the others to see that. */
    @Override
    void close();
  }

  /** A notice as its readers see it. */
  interface ForeignNotice {
    byte[] content();

    void acknowledge();

    /** Also true once this node is closing. */
    boolean isWithdrawn();

    void awaitWithdrawal();
  }

  /** This node's number, which is above 0 and is never used again. */
  long node();

  /** False once that node has left. */
  boolean isMember(long node);

  /**
   * Starts to follow the others. It returns once the notices that stand have been acknowledged or
   * withdrawn. To be called once; until then, the others' notices wait.
   */
  void join(Member member);

  Notice post(byte[] content);

  /** Takes a name for an owner, until it is released or this node leaves. False if it is taken. */
  boolean tryLease(String name, long owner);

  void release(String name);

  /** The owner that has the name, on any node. */
  OptionalLong leaseHolder(String name);

  /**
   * Durably sets a {@linkplain Store#counter counter} if it has the expected value, and returns the
   * value that it had. After a network fault, a call that did set it may return the new value.
   */
  long compareAndExchange(byte[] counter, long expected, long value);

  /** The listener is told why, if this node is expelled. The store is then of no further use. */
  void setExpulsionListener(Consumer<String> listener);
}
