package dev.quarry.catalog.lock;

import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.WouldBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Keeps claims away from the tables that open transactions have used, and from each other.
 *
 * <p>A user only notes a table in a list of its own, and then looks whether there is any claim; a
 * claim announces itself, and then looks through all the lists. So statements share no lock while
 * there is no claim. A claim takes all its names at once, and a user that a claim is waiting for
 * never waits for a claim that is waiting, so these locks cannot deadlock.
 */
public final class MetadataLocks {
  private final Set<User> users = ConcurrentHashMap.newKeySet();
  private final Map<Claim, User> claims = new ConcurrentHashMap<>();

  /** One connection's side of the locks. */
  public final class User {
    private final List<Table> read = new ArrayList<>();
    private final List<Table> written = new ArrayList<>();
    private final Waiter waiter;

    private User(Waiter waiter) {
      this.waiter = waiter;
    }

    public void acquire(Table table, boolean writing, boolean mayBlock) {
      List<Table> tables = writing ? written : read;
      synchronized (this) {
        if (tables.contains(table)) {
          return;
        }
        tables.add(table);
      }
      if (!claims.isEmpty()) {
        yieldToClaims(table, writing, mayBlock);
      }
    }

    private void yieldToClaims(Table table, boolean writing, boolean mayBlock) {
      List<Table> tables = writing ? written : read;
      synchronized (MetadataLocks.this) {
        synchronized (this) {
          tables.remove(table);
        }
        if (!mayUse(table, writing)) {
          MetadataLocks.this.notifyAll();
          if (!mayBlock) {
            throw WouldBlock.INSTANCE;
          }
          waiter.await(MetadataLocks.this, () -> mayUse(table, writing));
        }
        synchronized (this) {
          tables.add(table);
        }
      }
    }

    private Stream<Claim> claimsOfOthers() {
      return claims.entrySet().stream()
          .filter(entry -> entry.getValue() != this)
          .map(Map.Entry::getKey);
    }

    private boolean mayUse(Table table, boolean writing) {
      boolean awaited = claims.containsValue(this) || claimsOfOthers().anyMatch(this::obstructs);
      return claimsOfOthers()
          .noneMatch(
              claim -> claim.forbids(SchemaName.of(table), writing) && (claim.granted || !awaited));
    }

    private synchronized boolean obstructs(Claim claim) {
      return read.stream().anyMatch(table -> claim.forbids(SchemaName.of(table), false))
          || written.stream().anyMatch(table -> claim.forbids(SchemaName.of(table), true));
    }

    /** Only for the connection's own thread. */
    public boolean usesAny() {
      return !read.isEmpty() || !written.isEmpty();
    }

    public void releaseTables() {
      synchronized (this) {
        read.clear();
        written.clear();
      }
      if (!claims.isEmpty()) {
        wakeWaiters();
      }
    }

    /** Waits until no other user or claim is in the way. */
    public void claim(Claim claim) {
      synchronized (MetadataLocks.this) {
        claims.put(claim, this);
        try {
          waiter.await(
              MetadataLocks.this,
              () ->
                  claimsOfOthers().noneMatch(other -> other.granted && other.conflictsWith(claim))
                      && users.stream().noneMatch(user -> user != this && user.obstructs(claim)));
          claim.granted = true;
        } finally {
          if (!claim.granted) {
            release(claim);
          }
        }
      }
    }

    public void close() {
      releaseTables();
      users.remove(this);
    }
  }

  public User newUser(Waiter waiter) {
    User user = new User(waiter);
    users.add(user);
    return user;
  }

  public void release(Claim claim) {
    claims.remove(claim);
    wakeWaiters();
  }

  private synchronized void wakeWaiters() {
    notifyAll();
  }
}
