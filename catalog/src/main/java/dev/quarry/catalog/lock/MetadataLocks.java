package dev.quarry.catalog.lock;

import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.WouldBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps claims away from the tables that open transactions have used, and from each other.
 *
 * <p>A user only notes a table in a list of its own, and then looks whether there is any claim; a
 * claim announces itself, and then looks through all the lists. So statements share no lock while
 * there is no claim. A claim takes all its names at once, and a user that a claim is waiting for
 * never waits for a claim that is waiting, so these locks deadlock in one case only: a build has
 * admitted readers, and waits for one that wants to write. That transaction fails, as in MySQL.
 */
public final class MetadataLocks {

  private final Set<User> users = ConcurrentHashMap.newKeySet();
  private final Map<Claim, User> claims = new ConcurrentHashMap<>();

  /** One connection's side of the locks. */
  public final class User {
    private final List<Table> read = new ArrayList<>();
    private final List<Table> written = new ArrayList<>();
    private final Waiter waiter;

    /** Set while it waits to use a table. */
    private @Nullable BooleanSupplier mayEnter;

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
          mayEnter = () -> mayUse(table, writing);
          try {
            waiter.await(
                MetadataLocks.this, () -> mayUse(table, writing) || isDeadlocked(table, writing));
          } finally {
            mayEnter = null;
            MetadataLocks.this.notifyAll();
          }
          if (!mayUse(table, writing)) {
            throw new StoreException(
                StoreException.Reason.DEADLOCK, "a schema change is waiting for the transaction");
          }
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
      SchemaName name = SchemaName.of(table);
      if (claimsOfOthers()
          .anyMatch(claim -> claim.granted && claim.forbids(name, writing, claim.admission))) {
        return false;
      }
      boolean awaited = claims.containsValue(this) || claimsOfOthers().anyMatch(this::obstructs);
      return awaited
          || claimsOfOthers()
              .noneMatch(claim -> claim.forbids(name, writing, claim.wanted) && !isQueued(claim));
    }

    /** A build that is waiting for this connection may be what it would wait for. */
    private boolean isDeadlocked(Table table, boolean writing) {
      List<Claim> closing =
          claimsOfOthers().filter(claim -> claim.wanted != claim.admission).toList();
      return closing.stream().anyMatch(this::obstructs)
          && closing.stream()
              .anyMatch(claim -> claim.forbids(SchemaName.of(table), writing, claim.admission));
    }

    private synchronized boolean obstructs(Claim claim) {
      return read.stream()
              .anyMatch(table -> claim.forbids(SchemaName.of(table), false, claim.wanted))
          || written.stream()
              .anyMatch(table -> claim.forbids(SchemaName.of(table), true, claim.wanted));
    }

    private boolean isAloneIn(Claim claim) {
      return users.stream().noneMatch(user -> user != this && user.obstructs(claim));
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
                      && isAloneIn(claim));
          claim.granted = true;
        } finally {
          if (!claim.granted) {
            release(claim);
          }
        }
      }
    }

    /** Changes what a granted claim admits, and waits until no other user does more. */
    public void admit(Claim claim, Admission admission) {
      synchronized (MetadataLocks.this) {
        claim.wanted = admission;
        MetadataLocks.this.notifyAll();
        waiter.await(MetadataLocks.this, () -> isAloneIn(claim));
        claim.admission = admission;
        // Those that have waited get their turn, however soon the claim closes again.
        waiter.await(
            MetadataLocks.this,
            () ->
                users.stream()
                    .noneMatch(user -> user.mayEnter != null && user.mayEnter.getAsBoolean()));
      }
    }

    public void close() {
      releaseTables();
      users.remove(this);
    }
  }

  /** A claim that waits for a build must not hold up the table's users for all that time. */
  private boolean isQueued(Claim claim) {
    return !claim.granted
        && claims.keySet().stream()
            .anyMatch(other -> other.isAdmitting() && other.conflictsWith(claim));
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
