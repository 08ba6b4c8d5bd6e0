package dev.quarry.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Transfers and audits run through both SQL nodes while regions split and move, and each of {@code
 * -Drounds} kills one process.
 */
class KillRoundsTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 2);
  private static final int TELLERS = 6;
  private static final Duration RECOVERY_LIMIT = Duration.ofSeconds(60);

  private final SqlNodes nodes = SqlNodes.get();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Client> clients = new ArrayList<>();
  private final Map<Integer, Integer> errorCounts = new ConcurrentSkipListMap<>();
  private final AtomicInteger moves = new AtomicInteger();

  /** Each gets a permit when a COMMIT is about to be sent to its node. */
  private final List<Semaphore> commits = List.of(new Semaphore(0), new Semaphore(0));

  private final RandomGenerator delays = new SplittableRandom(0);
  private volatile boolean running = true;

  private interface Step {
    void run(Connection connection, RandomGenerator random)
        throws SQLException, InterruptedException;
  }

  /** With the time at which its last successful step began. */
  private record Client(Future<?> end, AtomicLong lastSuccess) {}

  @AfterEach
  void stop() {
    running = false;
    threads.shutdownNow();
  }

  @Test
  void noAcknowledgedTransferIsLostOrTorn() throws Exception {
    Bank bank;
    try (Connection connection = nodes.connect(0)) {
      bank = new Bank(connection);
    }
    for (int i = 0; i < TELLERS; i++) {
      int node = i % 2;
      addClient(
          node,
          (connection, random) -> bank.transfer(connection, random, commits.get(node)::release));
    }
    for (int node = 0; node < 2; node++) {
      addClient(
          node,
          (connection, unused) -> {
            bank.audit(connection);
            Thread.sleep(200);
          });
    }
    try (RegionShuffler regions = new RegionShuffler(nodes)) {
      int regionsAtFirst = regions.regionCount();
      Future<?> shuffling = threads.submit(() -> shuffle(regions));
      await("a split and a move", () -> moves.get() > 0 && regions.regionCount() > regionsAtFirst);
      for (int round = 0; round < ROUNDS; round++) {
        String victim = victim(round, regions);
        Duration stall = killAndRecover(victim, bank);
        System.out.printf(
            "Round %d: all served again %.1f s after %s was killed%n",
            round + 1, stall.toMillis() / 1e3, victim);
        await("the return of " + victim, () -> isWhole(regions));
      }
      running = false;
      shuffling.get();
      for (Client client : clients) {
        client.end.get();
      }
      System.out.printf(
          "%s; %d splits, %d moves; errors by number: %s%n",
          bank, regions.regionCount() - regionsAtFirst, moves.get(), errorCounts);
    }
    for (int node = 0; node < 2; node++) {
      try (Connection connection = nodes.connect(node)) {
        bank.auditAtRest(connection);
      }
    }
  }

  private void addClient(int node, Step step) {
    RandomGenerator random = new SplittableRandom(clients.size());
    AtomicLong lastSuccess = new AtomicLong(System.nanoTime());
    Callable<Void> life =
        () -> {
          while (running) {
            try (Connection connection = nodes.connect(node)) {
              while (running) {
                long start = System.nanoTime();
                step.run(connection, random);
                lastSuccess.set(start);
              }
            } catch (SQLException e) {
              errorCounts.merge(e.getErrorCode(), 1, Integer::sum);
              Thread.sleep(100);
            }
          }
          return null;
        };
    clients.add(new Client(threads.submit(life), lastSuccess));
  }

  private Void shuffle(RegionShuffler regions) throws InterruptedException {
    RandomGenerator random = new SplittableRandom(0);
    while (running) {
      try {
        regions.move(random);
        moves.incrementAndGet();
        regions.compact();
        regions.split(random);
      } catch (IOException e) {
        // HBase refuses a region that is in transition, or whose server is down.
      }
      Thread.sleep(3000);
    }
    return null;
  }

  private boolean hasHdfs() {
    return nodes.portOf("data-1") != null;
  }

  private String victim(int round, RegionShuffler regions) throws IOException {
    int kinds = hasHdfs() ? 4 : 2;
    int turn = round / kinds;
    return switch (round % kinds) {
      case 0 -> "region-" + (1 + turn % 2);
      case 1 -> "sql-" + (1 + turn % 2);
      case 2 -> "data-" + (1 + turn % 3);
      default ->
          nodes.portOf("master-1").equals(String.valueOf(regions.admin().getMaster().getPort()))
              ? "master-1"
              : "master-2";
    };
  }

  /** Returns how long it took until every client had succeeded and every account was free. */
  private Duration killAndRecover(String victim, Bank bank) throws Exception {
    long pid = nodes.pidOf(victim);
    ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
    Semaphore commit = commits.get(victim.equals("sql-2") ? 1 : 0);
    commit.drainPermits();
    assertThat(commit.tryAcquire(RECOVERY_LIMIT.toSeconds(), TimeUnit.SECONDS)).isTrue();
    // Aims at any of the commit's steps.
    Thread.sleep(delays.nextInt(1, 30));
    assertThat(process.destroyForcibly()).isTrue();
    long killed = System.nanoTime();
    await(
        "service after the loss of " + victim,
        () -> clients.stream().allMatch(client -> client.lastSuccess.get() - killed > 0));
    Set<String> seenFree = new HashSet<>();
    await("the locks of " + victim, () -> lockFreeAccounts(bank, seenFree));
    Duration stall = Duration.ofNanos(System.nanoTime() - killed);
    assertThat(stall).isLessThan(RECOVERY_LIMIT);
    await("the restart of " + victim, () -> nodes.pidOf(victim) != pid && listens(victim));
    return stall;
  }

  private boolean lockFreeAccounts(Bank bank, Set<String> seenFree) {
    try (Connection connection = nodes.connect(0)) {
      return bank.lockFreeAccounts(connection, seenFree);
    } catch (SQLException e) {
      return false;
    }
  }

  private boolean listens(String process) {
    if (process.startsWith("sql-")) {
      // It has just served its clients.
      return true;
    }
    try (Socket probe =
        new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(nodes.portOf(process)))) {
      return probe.isConnected();
    } catch (IOException e) {
      return false;
    }
  }

  private boolean isWhole(RegionShuffler regions) throws IOException {
    return regions.admin().getRegionServers().size() == 2
        && regions.admin().getBackupMasters().size() == (hasHdfs() ? 1 : 0);
  }

  /** Also passes on a client's failed check. */
  private void await(String what, Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      for (Client client : clients) {
        if (client.end.isDone()) {
          client.end.get();
        }
      }
      assertThat(Duration.ofNanos(System.nanoTime() - start)).as(what).isLessThan(RECOVERY_LIMIT);
      TimeUnit.MILLISECONDS.sleep(100);
    }
  }
}
