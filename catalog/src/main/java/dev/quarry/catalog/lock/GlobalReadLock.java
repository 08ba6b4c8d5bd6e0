package dev.quarry.catalog.lock;

import dev.quarry.kv.WouldBlock;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * FLUSH TABLES WITH READ LOCK, which waits for the writing statements and commits that are running
 * and holds off new ones. As with {@link MetadataLocks}, each side announces itself before it looks
 * for the other.
 */
public final class GlobalReadLock {
  private final Set<User> users = ConcurrentHashMap.newKeySet();

  /** The connections that hold the lock or wait for it. */
  private volatile int wanting;

  private int holding;

  /** One connection's side of the lock. */
  public final class User {
    private final Waiter waiter;
    private volatile boolean writing;
    private boolean holds;

    private User(Waiter waiter) {
      this.waiter = waiter;
    }

    /**
     * Starts a statement that writes, or a commit.
     *
     * @param hasLocks whether a running writer may be waiting for this one, which must then not
     *     wait for it in turn
     */
    public void beginWrite(boolean hasLocks, boolean mayBlock) {
      if (writing) {
        return;
      }
      if (holds) {
        throw new SqlException(ErrorCode.CONFLICTING_READ_LOCK);
      }
      writing = true;
      if (wanting > 0) {
        synchronized (GlobalReadLock.this) {
          endWrite();
          if (!mayBlock) {
            throw WouldBlock.INSTANCE;
          }
          waiter.await(GlobalReadLock.this, () -> (hasLocks ? holding : wanting) == 0);
          writing = true;
        }
      }
    }

    public void endWrite() {
      if (writing) {
        writing = false;
        if (wanting > 0) {
          change(0, 0);
        }
      }
    }

    public void lock() {
      if (holds) {
        return;
      }
      synchronized (GlobalReadLock.this) {
        change(1, 0);
        try {
          waiter.await(GlobalReadLock.this, () -> users.stream().noneMatch(user -> user.writing));
          holds = true;
        } finally {
          change(holds ? 0 : -1, holds ? 1 : 0);
        }
      }
    }

    public void unlock() {
      if (holds) {
        holds = false;
        change(-1, -1);
      }
    }

    public void close() {
      endWrite();
      unlock();
      users.remove(this);
    }
  }

  public User newUser(Waiter waiter) {
    User user = new User(waiter);
    users.add(user);
    return user;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // it is written only here
  private synchronized void change(int moreWanting, int moreHolding) {
    wanting += moreWanting;
    holding += moreHolding;
    notifyAll();
  }
}
