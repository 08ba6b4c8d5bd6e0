package dev.quarry.catalog.lock;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.WouldBlock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps claims away from the tables that open transactions have used, and from each other.
 *
 * <p>A user only notes a table in a list of its own, and then looks whether there is any claim; a
 * claim announces itself, and then looks through all the lists. So statements share no lock while
 * there is no claim. A claim takes all its names at once, and a user that a claim is waiting for
 * never waits for a claim that is waiting, so these locks deadlock only through claims that are
 * held for long: those of builds and of LOCK TABLES. Then one of the waiters fails, but never a
 * build, and never the mirror of another node's claim.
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

    /** Gives the users that it is waiting for. */
    private Supplier<Stream<User>> awaited = Stream::empty;

    /** For a mirror, stands for the connection on another node. That may have several. */
    private final @Nullable Object foreignOwner;

    private User(Waiter waiter, @Nullable Object foreignOwner) {
      this.waiter = waiter;
      this.foreignOwner = foreignOwner;
    }

    private boolean actsWith(@Nullable User other) {
      return other == this
          || (foreignOwner != null && other != null && foreignOwner.equals(other.foreignOwner));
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
            awaitOrGiveWay(() -> claimsAgainst(table, writing).map(claims::get));
          } finally {
            mayEnter = null;
            MetadataLocks.this.notifyAll();
          }
        }
        synchronized (this) {
          tables.add(table);
        }
      }
    }

    private Stream<Claim> claimsOfOthers() {
      return claims.entrySet().stream()
          .filter(entry -> !actsWith(entry.getValue()))
          .map(Map.Entry::getKey);
    }

    private boolean mayUse(Table table, boolean writing) {
      return claimsAgainst(table, writing).findAny().isEmpty();
    }

    private Stream<Claim> claimsAgainst(Table table, boolean writing) {
      SchemaName name = SchemaName.of(table);
      boolean isAwaited = claims.containsValue(this) || claimsOfOthers().anyMatch(this::obstructs);
      return claimsOfOthers()
          .filter(
              claim ->
                  (claim.granted && claim.forbids(name, writing, claim.admission))
                      || (!isAwaited
                          && claim.forbids(name, writing, claim.wanted)
                          && !isQueued(claim)));
    }

    /** Waits until nobody is in the way, or fails if they are in turn waiting for this user. */
    private void awaitOrGiveWay(Supplier<Stream<User>> inTheWay) {
      awaited = inTheWay;
      try {
        waiter.await(
            MetadataLocks.this, () -> inTheWay.get().findAny().isEmpty() || waitsForItself());
        if (waitsForItself()) {
          throw new StoreException(StoreException.Reason.DEADLOCK, "waits for tables form a cycle");
        }
      } finally {
        awaited = Stream::empty;
      }
    }

    private boolean waitsForItself() {
      if (foreignOwner != null) {
        return false;
      }
      Set<User> reached = new HashSet<>();
      Deque<User> unvisited = new ArrayDeque<>(List.of(this));
      while (!unvisited.isEmpty()) {
        unvisited.remove().awaitedByOwner().filter(reached::add).forEach(unvisited::add);
      }
      return reached.contains(this);
    }

    private Stream<User> awaitedByOwner() {
      return foreignOwner == null
          ? awaited.get()
          : claims.values().stream().filter(this::actsWith).flatMap(user -> user.awaited.get());
    }

    private synchronized boolean obstructs(Claim claim) {
      return read.stream()
              .anyMatch(table -> claim.forbids(SchemaName.of(table), false, claim.wanted))
          || written.stream()
              .anyMatch(table -> claim.forbids(SchemaName.of(table), true, claim.wanted));
    }

    private Stream<User> othersIn(Claim claim) {
      return users.stream().filter(user -> user != this && user.obstructs(claim));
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
          awaitOrGiveWay(
              () ->
                  Stream.concat(
                      claimsOfOthers()
                          .filter(other -> other.granted && other.conflictsWith(claim))
                          .map(claims::get),
                      othersIn(claim)));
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
        awaited = () -> othersIn(claim);
        try {
          waiter.await(MetadataLocks.this, () -> othersIn(claim).findAny().isEmpty());
        } finally {
          awaited = Stream::empty;
        }
        claim.admission = admission;
        // Those that have waited get their turn, however soon the claim closes again.
        waiter.await(
            MetadataLocks.this,
            () ->
                users.stream()
                    .noneMatch(user -> user.mayEnter != null && user.mayEnter.getAsBoolean()));
      }
    }

    public void release(Claim claim) {
      synchronized (MetadataLocks.this) {
        claims.remove(claim);
        claim.granted = false;
        MetadataLocks.this.notifyAll();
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
        && requireNonNull(claims.get(claim))
            .claimsOfOthers()
            .anyMatch(other -> other.isAdmitting() && other.conflictsWith(claim));
  }

  public User newUser(Waiter waiter) {
    User user = new User(waiter, null);
    users.add(user);
    return user;
  }

  /** One that only claims, for a connection on another node. Equal owners do not conflict. */
  User newMirror(Waiter waiter, Object owner) {
    return new User(waiter, owner);
  }

  private synchronized void wakeWaiters() {
    notifyAll();
  }
}
