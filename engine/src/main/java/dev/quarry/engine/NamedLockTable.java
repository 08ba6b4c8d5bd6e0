package dev.quarry.engine;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.quarry.catalog.lock.Waiter;
import dev.quarry.expression.NamedLocks;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The locks of GET_LOCK. They last until they are released or their connection ends, whatever its
 * transactions do.
 */
final class NamedLockTable {
  private final Map<String, User> holders = new HashMap<>();

  /** One connection's side of the locks. */
  final class User implements NamedLocks {
    private final long id;
    private final Waiter waiter;
    private final Multiset<String> held = HashMultiset.create();
    private @Nullable String wanted;

    User(long id, Waiter waiter) {
      this.id = id;
      this.waiter = waiter;
    }

    @Override
    public boolean acquire(String name, Duration timeout) {
      synchronized (NamedLockTable.this) {
        if (!held.contains(name)) {
          if (!timeout.isZero() && wouldDeadlock(name)) {
            throw new SqlException(ErrorCode.NAMED_LOCK_DEADLOCK);
          }
          wanted = name;
          try {
            if (!waiter.await(NamedLockTable.this, () -> !holders.containsKey(name), timeout)) {
              return false;
            }
          } finally {
            wanted = null;
          }
          holders.put(name, this);
        }
        held.add(name);
        return true;
      }
    }

    private boolean wouldDeadlock(String name) {
      User holder = holders.get(name);
      while (holder != null && holder != this) {
        holder = holder.wanted == null ? null : holders.get(holder.wanted);
      }
      return holder == this;
    }

    @Override
    public boolean release(String name) {
      synchronized (NamedLockTable.this) {
        int timesHeld = held.remove(name, 1);
        if (timesHeld == 1) {
          holders.remove(name);
          NamedLockTable.this.notifyAll();
        }
        return timesHeld > 0;
      }
    }

    @Override
    public long releaseAll() {
      synchronized (NamedLockTable.this) {
        int count = held.size();
        held.elementSet().forEach(holders::remove);
        held.clear();
        NamedLockTable.this.notifyAll();
        return count;
      }
    }

    @Override
    public OptionalLong holder(String name) {
      synchronized (NamedLockTable.this) {
        User holder = holders.get(name);
        return holder == null ? OptionalLong.empty() : OptionalLong.of(holder.id);
      }
    }
  }
}
