package dev.quarry.catalog;

import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.WouldBlock;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Keeps schema changes away from the tables that open transactions have used, and from each other.
 *
 * <p>A user only notes a table in a list of its own, and then looks whether any change is under
 * way; a change announces itself, and then looks through all the lists. So statements share no lock
 * while there is no change. A change claims all its names at once, and a user that a change is
 * waiting for never waits for a change that is waiting, so these locks cannot deadlock.
 */
final class MetadataLocks {
  private static final long CANCELLATION_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final Set<User> users = ConcurrentHashMap.newKeySet();
  private final List<Claim> claims = new CopyOnWriteArrayList<>();

  /** The names that one schema change wants, or has. */
  static final class Claim {
    private final List<SchemaName> names;
    private boolean granted;

    Claim(List<SchemaName> names) {
      this.names = List.copyOf(names);
    }

    private boolean includes(Table table) {
      return names.stream().anyMatch(name -> name.includes(table));
    }

    private boolean overlaps(Claim other) {
      return names.stream().anyMatch(name -> other.names.stream().anyMatch(name::overlaps));
    }
  }

  /** One connection's side of the locks. */
  final class User {
    private final List<Table> tables = new ArrayList<>();
    private final BooleanSupplier cancelled;
    private Duration timeout = Duration.ofDays(365);

    User(BooleanSupplier cancelled) {
      this.cancelled = cancelled;
    }

    void setTimeout(Duration newTimeout) {
      timeout = newTimeout;
    }

    void acquire(Table table, boolean mayBlock) {
      synchronized (this) {
        if (tables.contains(table)) {
          return;
        }
        tables.add(table);
      }
      if (!claims.isEmpty()) {
        yieldToClaims(table, mayBlock);
      }
    }

    private void yieldToClaims(Table table, boolean mayBlock) {
      synchronized (MetadataLocks.this) {
        synchronized (this) {
          tables.remove(table);
        }
        if (!mayUse(table)) {
          MetadataLocks.this.notifyAll();
          if (!mayBlock) {
            throw WouldBlock.INSTANCE;
          }
          await(() -> mayUse(table));
        }
        synchronized (this) {
          tables.add(table);
        }
      }
    }

    private boolean mayUse(Table table) {
      boolean awaited = claims.stream().anyMatch(this::obstructs);
      return claims.stream()
          .noneMatch(claim -> claim.includes(table) && (claim.granted || !awaited));
    }

    private synchronized boolean obstructs(Claim claim) {
      return tables.stream().anyMatch(claim::includes);
    }

    void releaseAll() {
      synchronized (this) {
        tables.clear();
      }
      if (!claims.isEmpty()) {
        wakeWaiters();
      }
    }

    /** Waits until nobody else uses or has claimed any of the names. */
    void claim(Claim claim) {
      synchronized (MetadataLocks.this) {
        claims.add(claim);
        try {
          await(
              () ->
                  claims.stream().noneMatch(other -> other.granted && other.overlaps(claim))
                      && users.stream().noneMatch(user -> user != this && user.obstructs(claim)));
          claim.granted = true;
        } finally {
          if (!claim.granted) {
            release(claim);
          }
        }
      }
    }

    private void await(BooleanSupplier condition) {
      long start = System.nanoTime();
      while (!condition.getAsBoolean()) {
        long left = TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - start);
        if (cancelled.getAsBoolean()) {
          throw new SqlException(ErrorCode.QUERY_INTERRUPTED);
        }
        if (left <= 0) {
          throw new SqlException(ErrorCode.LOCK_WAIT_TIMEOUT);
        }
        try {
          TimeUnit.NANOSECONDS.timedWait(
              MetadataLocks.this, Math.min(left, CANCELLATION_CHECK_NANOS));
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new SqlException(ErrorCode.QUERY_INTERRUPTED);
        }
      }
    }

    void close() {
      releaseAll();
      users.remove(this);
    }
  }

  User newUser(BooleanSupplier cancelled) {
    User user = new User(cancelled);
    users.add(user);
    return user;
  }

  void release(Claim claim) {
    claims.remove(claim);
    wakeWaiters();
  }

  private synchronized void wakeWaiters() {
    notifyAll();
  }
}
