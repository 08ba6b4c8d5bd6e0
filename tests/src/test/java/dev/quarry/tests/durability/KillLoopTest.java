package dev.quarry.tests.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.ServerProcess;
import dev.quarry.tests.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a server under writes and schema changes, again and again. {@code -Dkills=N} makes the run
 * longer, and {@code -Dseed=N} another.
 */
class KillLoopTest {
  /** Small, so that a few megabytes make a large transaction. */
  private static final int HEAP_MEGABYTES = 128;

  private static final int KILLS = Integer.getInteger("kills", 2);
  private static final long SEED = Long.getLong("seed", 1);

  private final List<ModelledWriter<?>> writers =
      List.of(
          new SmallWriter("small_a", SEED),
          new SmallWriter("small_b", SEED + 1),
          new LargeWriter("updated", false),
          new LargeWriter("loaded", true),
          new TextWriter("texts", SEED + 2),
          new PartitionWriter("rolling"),
          new TriggerWriter("watched", SEED + 3),
          new SchemaWriter("small_a", "v"),
          new SchemaWriter("updated", "generation"));
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stop() {
    threads.shutdownNow();
  }

  @Test
  void everyAcknowledgedCommitSurvivesAndNoPartOfAnother(@TempDir Path directory) throws Exception {
    SplittableRandom random = new SplittableRandom(SEED);
    Duration slowestStart = Duration.ZERO;
    for (int kills = 0; kills <= KILLS; kills++) {
      List<Future<?>> running = List.of();
      long start = System.nanoTime();
      try (ServerProcess server = new ServerProcess(directory, HEAP_MEGABYTES)) {
        slowestStart =
            Collections.max(List.of(slowestStart, Duration.ofNanos(System.nanoTime() - start)));
        try (Connection connection = server.connect()) {
          for (ModelledWriter<?> writer : writers) {
            if (kills == 0) {
              writer.create(connection);
            }
            writer.checkRecovered(connection);
          }
        }
        if (kills < KILLS) {
          running = startWriters(server);
          Thread.sleep(random.nextInt(500));
        }
      }
      for (Future<?> writer : running) {
        writer.get();
      }
    }
    System.out.println(KILLS + " kills; the slowest start took " + slowestStart.toMillis() + " ms");
  }

  /** Returns when each writer has committed once. They go on until they lose their connections. */
  private List<Future<?>> startWriters(ServerProcess server)
      throws SQLException, InterruptedException {
    CountDownLatch started = new CountDownLatch(writers.size());
    List<Future<?>> running = new ArrayList<>();
    for (ModelledWriter<?> writer : writers) {
      Connection connection = server.connect();
      running.add(
          threads.submit(
              () -> {
                try {
                  writer.commitOne(connection);
                } finally {
                  started.countDown();
                }
                assertThat(
                        Sql.errorOf(
                            () -> {
                              while (true) {
                                writer.commitOne(connection);
                              }
                            }))
                    .as("the driver's own error, for a lost connection")
                    .isZero();
                return writer;
              }));
    }
    started.await();
    return running;
  }
}
