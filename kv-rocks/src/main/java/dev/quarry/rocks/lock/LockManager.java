package dev.quarry.rocks.lock;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.LockWait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The lock table of a store, and the search for deadlocks in it. */
public final class LockManager {
  private static final int STRIPES = 64;

  private final Stripe[] stripes = new Stripe[STRIPES];
  private final int locksPerOwner;
  private volatile boolean closed;
  private Consumer<List<LockWait>> deadlockListener = cycle -> {};

  /**
   * @param locksPerOwner how many locks an owner may take before they are merged into ranges
   */
  public LockManager(int locksPerOwner) {
    this.locksPerOwner = locksPerOwner;
    Arrays.setAll(stripes, i -> new Stripe());
  }

  int locksPerOwner() {
    return locksPerOwner;
  }

  Stripe stripe(int space) {
    return stripes[space & (STRIPES - 1)];
  }

  public synchronized void setDeadlockListener(Consumer<List<LockWait>> listener) {
    deadlockListener = listener;
  }

  /** Ends all waits. */
  public void close() {
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  /** Picks a victim in each cycle that a new wait closes: the owner that has written least. */
  synchronized void breakDeadlocks(Request newcomer) {
    while (!newcomer.victim) {
      List<Request> cycle = findCycle(newcomer);
      if (cycle.isEmpty()) {
        return;
      }
      if (stillWaits(cycle)) {
        Request victim =
            Collections.min(cycle, Comparator.comparingLong(request -> request.owner.weight));
        deadlockListener.accept(describe(cycle, cycle.indexOf(victim)));
        victim.victim = true;
        LockSupport.unpark(victim.thread);
      }
    }
  }

  private static List<LockWait> describe(List<Request> cycle, int first) {
    return IntStream.range(0, cycle.size())
        .mapToObj(
            step ->
                cycle
                    .get(Math.floorMod(first - step, cycle.size()))
                    .waitFor(cycle.get(Math.floorMod(first - step - 1, cycle.size())).owner))
        .toList();
  }

  /**
   * A shortest cycle, starting at the newcomer, in which each request is waited for by the next.
   */
  private List<Request> findCycle(Request newcomer) {
    Map<Request, Request> waitedForBy = new HashMap<>();
    Queue<Request> frontier = new ArrayDeque<>(List.of(newcomer));
    while (!frontier.isEmpty()) {
      Request request = frontier.remove();
      for (LockOwner blocker : blockers(request)) {
        Request next = blocker.waiting;
        if (next == newcomer) {
          List<Request> cycle = new ArrayList<>(List.of(newcomer));
          for (Request at = request; at != newcomer; at = requireNonNull(waitedForBy.get(at))) {
            cycle.add(at);
          }
          return cycle;
        }
        if (next != null && !next.victim && waitedForBy.putIfAbsent(next, request) == null) {
          frontier.add(next);
        }
      }
    }
    return List.of();
  }

  /**
   * The search sees one stripe at a time, so its edges need not have existed at once. They did if a
   * second look finds the same requests still waiting, since a waiter releases nothing.
   */
  private boolean stillWaits(List<Request> cycle) {
    for (int i = 0; i < cycle.size(); i++) {
      if (!blockers(cycle.get((i + 1) % cycle.size())).contains(cycle.get(i).owner)) {
        return false;
      }
    }
    return true;
  }

  private List<LockOwner> blockers(Request request) {
    return stripe(request.key.space()).blockers(request);
  }
}
