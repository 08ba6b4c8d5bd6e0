package dev.quarry.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.kv.StoreException;
import dev.quarry.types.error.SqlException;
import java.time.Duration;
import java.time.Instant;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts each enabled event when it is due, in a session and on a thread of its own. As in MySQL, a
 * repeating event skips the times at which the scheduler was not running, and one that runs once is
 * run late. Every node of a cluster has a scheduler, and each run goes to the first that claims it.
 */
final class EventScheduler {
  private static final Logger LOG = LoggerFactory.getLogger(EventScheduler.class);

  /** The clock may be set meanwhile. */
  private static final Duration LONGEST_SLEEP = Duration.ofMinutes(1);

  /** An event that takes longer than its interval must not use up the server's threads. */
  private static final int MAX_OVERLAPPING_RUNS = 16;

  private final Engine engine;
  private final ExecutorService runs =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("quarry-event-%d").setDaemon(true).build());
  private final Multiset<ProgramName> running = HashMultiset.create();

  /** For each version of an enabled event, its next time. One that has had its last has none. */
  private IdentityHashMap<Event, Optional<Instant>> due = new IdentityHashMap<>();

  private @Nullable Future<?> alarm;
  private boolean started;

  EventScheduler(Engine engine) {
    this.engine = engine;
  }

  synchronized void start() {
    started = true;
    wake();
  }

  /** To be called whenever the events, or {@code event_scheduler}, may have changed. */
  synchronized void wake() {
    if (alarm != null) {
      alarm.cancel(false);
    }
    Instant now = Instant.now();
    Instant earliest = now.plus(LONGEST_SLEEP);
    IdentityHashMap<Event, Optional<Instant>> later = new IdentityHashMap<>();
    for (Event event : started ? enabledEvents() : List.<Event>of()) {
      boolean known = due.containsKey(event);
      Instant next = known ? requireNonNull(due.get(event)).orElse(null) : first(event, now);
      boolean runsNow = next != null && !next.isAfter(now);
      Instant moment = runsNow ? next : null;
      if (runsNow) {
        next = event.schedule().next(now);
      }
      if (runsNow || (!known && next == null)) {
        launch(event, moment, now, next == null);
      }
      later.put(event, Optional.ofNullable(next));
      earliest = next != null && next.isBefore(earliest) ? next : earliest;
    }
    due = later;
    alarm = later.isEmpty() ? null : engine.schedule(this::wake, Duration.between(now, earliest));
  }

  private List<Event> enabledEvents() {
    if (!engine.globals().current().text(SystemVariable.EVENT_SCHEDULER).equals("ON")) {
      return List.of();
    }
    return engine.catalog.schema().databases().values().stream()
        .flatMap(database -> database.programs().all().stream())
        .filter(Event.class::isInstance)
        .map(Event.class::cast)
        .filter(event -> event.status() == Event.Status.ENABLED)
        .toList();
  }

  /** The present second counts, unless the event has already run in it. */
  private @Nullable Instant first(Event event, Instant now) {
    Instant after = event.schedule().repeats() ? now.minusSeconds(1) : Instant.EPOCH;
    Instant last = engine.catalog.lastRun(event);
    return event.schedule().next(last != null && last.isAfter(after) ? last : after);
  }

  /**
   * @param moment when it was due, or null if it is only to be retired
   */
  private void launch(Event event, @Nullable Instant moment, Instant now, boolean isLast) {
    if (running.count(event.fullName()) >= MAX_OVERLAPPING_RUNS && !isLast) {
      LOG.warn(
          "Event {} is skipped: {} of its runs have not ended",
          event.label(),
          MAX_OVERLAPPING_RUNS);
      return;
    }
    running.add(event.fullName());
    // Opened here, so that closing the engine finds it.
    Session session = engine.openEventSession(event.source().definer());
    runs.execute(
        () -> {
          try (session) {
            if (moment != null) {
              if (!engine.catalog.claimRun(event, moment, now)) {
                return;
              }
              run(event, session);
            }
            if (isLast) {
              session.retire(event);
            }
          } catch (StoreException failure) {
            LOG.warn(
                "The schedule of event {} could not be saved: {}",
                event.label(),
                failure.getMessage());
          } finally {
            ended(event);
          }
        });
  }

  private static void run(Event event, Session session) {
    try {
      session.run(event);
    } catch (SqlException failure) {
      LOG.warn(
          "Event {} failed with error {}: {}",
          event.label(),
          failure.number(),
          failure.getMessage());
    }
    session.reset();
  }

  private synchronized void ended(Event event) {
    running.remove(event.fullName());
  }

  /** No run starts after this. */
  synchronized void stop() {
    started = false;
    wake();
    runs.shutdown();
  }

  /** The sessions must have been killed. */
  void awaitRuns() {
    Uninterruptibles.awaitTerminationUninterruptibly(runs);
  }
}
