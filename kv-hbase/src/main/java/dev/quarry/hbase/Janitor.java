package dev.quarry.hbase;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.Sweep;
import dev.quarry.hbase.wire.Layout;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's work in the background. The oldest member also clears what dead nodes have left, lets
 * the regions drop old versions, and completes drops.
 */
final class Janitor {
  private static final Logger LOG = LoggerFactory.getLogger(Janitor.class);
  private static final Duration PUBLISHING = Duration.ofMillis(100);
  private static final Duration RELOCATING = Duration.ofSeconds(1);
  private static final Duration SWEEPING = Duration.ofSeconds(30);

  private final HBaseStore store;
  private final ScheduledExecutorService timer =
      Executors.newScheduledThreadPool(
          4, new ThreadFactoryBuilder().setNameFormat("quarry-janitor-%d").setDaemon(true).build());

  private volatile boolean isOldestMember;

  Janitor(HBaseStore store) {
    this.store = store;
  }

  void start() {
    repeat(PUBLISHING, store.activities::publish);
    repeat(RELOCATING, () -> store.regions.relocateCallsOlderThan(RELOCATING));
    repeat(SWEEPING, this::sweep);
    repeat(
        SWEEPING,
        () -> {
          if (isOldestMember) {
            Drops.completeAll(store);
          }
        });
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the tasks end only when the store closes
  private void repeat(Duration pause, Runnable task) {
    timer.scheduleWithFixedDelay(
        () -> {
          try {
            task.run();
          } catch (RuntimeException e) {
            if (!timer.isShutdown()) {
              LOG.warn("Upkeep is left for later: {}", e.getMessage());
            }
          }
        },
        pause.toMillis(),
        pause.toMillis(),
        TimeUnit.MILLISECONDS);
  }

  void sweep() {
    Map<Long, Long> oldest = Maps.filterKeys(store.clock.reportOldest(), store.members::contains);
    isOldestMember = Collections.min(oldest.keySet()) == store.members.self();
    if (isOldestMember) {
      long safePoint = Collections.min(oldest.values());
      // No lock may be left whose outcome is to be dropped, so that takes a second round.
      sweepRegions(0);
      sweepRegions(safePoint);
    }
  }

  private void sweepRegions(long safePoint) {
    Call.Builder call = Call.newBuilder().setSweep(Sweep.newBuilder().setSafePoint(safePoint));
    for (ByteString key = Layout.FIRST_KEY; !key.isEmpty(); ) {
      Answer answer = store.regions.call(key, call);
      store.resolver.clearDecided(answer);
      key = answer.getRegionEnd();
    }
  }

  void close() {
    timer.shutdownNow();
  }
}
