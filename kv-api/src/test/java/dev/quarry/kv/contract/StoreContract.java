package dev.quarry.kv.contract;

import static dev.quarry.kv.ReadMode.FOR_UPDATE;
import static dev.quarry.kv.contract.Client.key;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Capability;
import dev.quarry.kv.CommitListener;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Isolation;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.WaitPolicy;
import dev.quarry.kv.WouldBlock;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every store promises, tested through the interface alone. It starts with keys 10, 20, 30.
 */
public abstract class StoreContract {
  private static final ReadMode FOR_SHARE = ReadMode.locking(LockMode.SHARED, WaitPolicy.WAIT);

  @TempDir protected Path directory;
  protected Store store;
  protected Client a;
  protected Client b;
  protected Client c;

  /** Opens a store whose limits make a thousand writes a large transaction. */
  protected abstract Store open();

  protected int randomRounds() {
    return 30;
  }

  @BeforeEach
  void fill() {
    connect();
    a.put(10, "a").put(20, "b").put(30, "c").commit();
  }

  private void connect() {
    store = open();
    a = new Client(store);
    b = new Client(store);
    c = new Client(store);
  }

  protected void restart() {
    store.close();
    connect();
  }

  @AfterEach
  void close() {
    store.close();
  }

  public static void assertFails(Reason reason, ThrowingCallable work) {
    assertThatThrownBy(work)
        .extracting(
            e -> ((StoreException) (e instanceof ExecutionException ? e.getCause() : e)).reason())
        .isEqualTo(reason);
  }

  @Test
  void aSnapshotLastsForTheTransaction() {
    assertThat(a.get(10)).isEqualTo("a");
    b.put(10, "x").delete(20).put(25, "y").commit();
    assertThat(c.scanAll()).containsExactly("10=x", "25=y", "30=c");
    assertThat(a.scanAll()).containsExactly("10=a", "20=b", "30=c");
    assertThat(a.get(10, FOR_UPDATE)).isEqualTo("x");
    a.commit();
    assertThat(a.scanAll()).containsExactly("10=x", "25=y", "30=c");
  }

  @Test
  void readCommittedTakesASnapshotPerStatementAndLocksNoGaps() {
    a.transaction.setIsolation(Isolation.READ_COMMITTED);
    assertThat(a.get(10)).isEqualTo("a");
    assertThat(a.scan(15, 99, FOR_UPDATE)).hasSize(2);
    b.put(10, "x").put(25, "y").commit();
    assertThat(a.get(10)).isEqualTo("x");
  }

  @Test
  void aScanDoesNotSeeItsOwnStatementsWrites() {
    a.put(15, "own");
    a.transaction.beginStatement();
    List<Integer> seen = new ArrayList<>();
    try (Cursor cursor = a.transaction.openCursor(FOR_UPDATE)) {
      cursor.seek(KeyRange.ofSpace(Client.SPACE), false);
      while (cursor.next()) {
        int number = Client.number(cursor.key());
        seen.add(number);
        byte[] filler = "filler that spills".getBytes(UTF_8);
        IntStream.range(0, 500)
            .forEach(i -> a.transaction.put(key(number + 1 + i), 8, filler, filler.length));
      }
    }
    assertThat(seen).containsExactly(10, 15, 20, 30);
  }

  @Test
  void aLockHoldersSnapshotHoldsTheCommitThatLetItIn() {
    for (int round = 0; round < 200; round++) {
      CompletableFuture<Void> durable = a.put(10, "a").put(20, "v" + round).transaction.commit();
      b.get(10, FOR_UPDATE);
      assertThat(b.get(20)).isEqualTo("v" + round);
      b.commit();
      assertThat(c.get(20)).isEqualTo("v" + round);
      c.commit();
      durable.join();
    }
  }

  @Test
  void expectedKeysReadAsOthersDo() {
    a.put(40, "w".repeat(2_000_000)).put(41, "x").commit();
    a.put(12, "own").delete(30).transaction.beginStatement();
    List<Integer> numbers = List.of(41, 30, 10, 11, 40, 12, 20, 10);
    try (Cursor cursor = a.transaction.openCursor(ReadMode.SNAPSHOT)) {
      cursor.expect(numbers.stream().map(Client::key).toList());
      assertThat(
              numbers.stream()
                  .map(number -> cursor.get(key(number), 8) ? cursor.value().length() : -1))
          .containsExactly(1, -1, 1, -1, 2_000_000, 3, 1, 1);
      assertThat(IntStream.range(0, 99).filter(number -> cursor.get(key(number), 8)))
          .containsExactly(10, 12, 20, 40, 41);
    }
  }

  @Test
  void amendmentsShowOnlyToPlainReads() {
    a.transaction.amendSnapshot(key(10), null);
    a.transaction.amendSnapshot(key(11), "m".getBytes(UTF_8));
    assertThat(a.scan(0, 15, ReadMode.SNAPSHOT)).containsExactly("11=m");
    assertThat(a.scan(0, 15, FOR_UPDATE)).containsExactly("10=a");
    a.commit();
    assertThat(a.scan(0, 15, ReadMode.SNAPSHOT)).containsExactly("10=a");
  }

  @Test
  void aDuplicateWaitsForTheFirstWriter() throws Exception {
    assertThat(a.insert(40, "a")).isTrue();
    assertThat(a.insert(41, "a")).isTrue();
    Future<Boolean> second = b.waitsIn(() -> b.insert(40, "b"));
    a.commit();
    assertThat(second.get()).isFalse();
    assertThat(a.insert(50, "a")).isTrue();
    second = b.waitsIn(() -> b.insert(50, "b"));
    a.transaction.rollback();
    assertThat(second.get()).isTrue();
  }

  @Test
  void readersShareALockThatOneAloneMayUpgrade() throws Exception {
    a.get(10, FOR_SHARE);
    assertThat(b.get(10, FOR_SHARE)).isEqualTo("a");
    Future<Client> writer = a.waitsIn(() -> a.put(10, "first"));
    b.commit();
    writer.get().commit();
    assertThat(c.get(10)).isEqualTo("first");
  }

  @Test
  void aLargeInsertFindsDuplicatesAndIsUndoneWithItsLocks() {
    a.insertAll(100, 130, "undone").transaction.rollbackStatement();
    assertThat(b.wouldWait(client -> client.put(120, "b"))).isFalse();
    b.transaction.rollback();
    a.insertAll(100, 20_000, "row");
    assertThat(List.of(10, 100, 5000, 19_999)).noneMatch(number -> a.insert(number, "again"));
    assertThat(b.wouldWait(client -> client.put(5000, "b"))).isTrue();
    a.commit();
    restart();
    assertThat(b.scanAll()).hasSize(19_903);
  }

  @Test
  void newcomersQueueAndHoldersUpgrade() throws Exception {
    // A queue needs all waiters in one place.
    assumeTrue(store.has(Capability.LOCAL_READS));
    a.get(10, FOR_SHARE);
    Future<String> writer = b.waitsIn(() -> b.get(10, FOR_UPDATE));
    Future<String> reader = c.waitsIn(() -> c.get(10, FOR_SHARE));
    a.put(10, "first").commit();
    assertThat(writer.get()).isEqualTo("first");
    b.put(10, "second").commit();
    assertThat(reader.get()).isEqualTo("second");
  }

  @Test
  void nowaitFailsAndSkipLockedPasses() {
    ReadMode skip = ReadMode.locking(LockMode.EXCLUSIVE, WaitPolicy.SKIP_LOCKED);
    assertThat(a.scan(0, 99, false, skip, 1)).containsExactly("10=a");
    assertThat(b.scan(0, 99, false, skip, 1)).containsExactly("20=b");
    ReadMode nowait = ReadMode.locking(LockMode.SHARED, WaitPolicy.NOWAIT);
    assertFails(Reason.LOCK_NOT_AVAILABLE, () -> c.get(10, nowait));
    assertThat(c.get(30, nowait)).isEqualTo("c");
  }

  @Test
  void gapLocksBlockInsertsButNotEachOther() throws Exception {
    assumeTrue(store.has(Capability.RANGE_LOCKS));
    assertThat(a.get(15, FOR_UPDATE)).isNull();
    assertThat(b.get(15, FOR_UPDATE)).isNull();
    assertThat(c.wouldWait(client -> client.put(16, "x").put(20, "x"))).isFalse();
    Future<Boolean> first = a.waitsIn(() -> a.insert(15, "a"));
    assertFails(Reason.DEADLOCK, () -> b.insert(15, "b"));
    b.transaction.rollback();
    assertThat(first.get()).isTrue();
  }

  @Test
  void aScanLocksOnlyWhatItConsumed() {
    assertThat(a.scan(5, 99, false, FOR_UPDATE, 1)).containsExactly("10=a");
    assertThat(b.scan(5, 99, true, FOR_UPDATE, 1)).containsExactly("30=c");
    assertThat(c.wouldWait(client -> client.put(4, "x").put(11, "x").put(20, "x").put(99, "x")))
        .isFalse();
    for (int locked :
        store.has(Capability.RANGE_LOCKS) ? List.of(5, 10, 30, 98) : List.of(10, 30)) {
      assertThat(c.wouldWait(client -> client.put(locked, "x"))).isTrue();
    }
  }

  @Test
  void aLockingScanWaitsForAnInsertAndThenSeesIt() throws Exception {
    a.put(25, "new").delete(30);
    Future<List<String>> scan = b.waitsIn(() -> b.scan(0, 99, FOR_SHARE));
    a.commit();
    assertThat(scan.get()).containsExactly("10=a", "20=b", "25=new");
  }

  @Test
  void theSmallerTransactionIsTheVictim() throws Exception {
    a.put(10, "a");
    b.put(20, "b").put(21, "b");
    c.put(30, "c").put(31, "c");
    Future<?> small =
        a.waitsIn(
            () -> {
              try {
                return a.put(20, "a");
              } finally {
                a.transaction.rollback();
              }
            });
    Future<Client> middle = b.waitsIn(() -> b.put(30, "b"));
    c.put(10, "c").commit();
    assertFails(Reason.DEADLOCK, small::get);
    middle.get().commit();
    assertThat(a.scanAll()).containsExactly("10=c", "20=b", "21=b", "30=b", "31=c");
  }

  @Test
  void aWaitCanBeForbiddenOrCancelled() {
    a.put(10, "x");
    b.transaction.setMayBlock(false);
    assertThatThrownBy(() -> b.put(10, "y")).isSameAs(WouldBlock.INSTANCE);
    AtomicBoolean killed = new AtomicBoolean();
    c.transaction.setCancellation(killed::get);
    Future<Client> waiting = c.waitsIn(() -> c.put(10, "z"));
    killed.set(true);
    assertFails(Reason.CANCELLED, waiting::get);
  }

  @Test
  void mergedLocksKeepOthersOutAndSpareTheirLocks() {
    b.put(1501, "b");
    IntStream.range(500, 1000).forEach(i -> a.put(2 * i, "a"));
    for (int number = 1000; number < 2000; number += 2) {
      int locked = number;
      assertThat(c.wouldWait(client -> client.get(locked, FOR_SHARE))).isTrue();
    }
    assertThat(c.wouldWait(client -> client.put(20, "c"))).isFalse();
    assertThat(a.wouldWait(client -> client.put(1501, "a"))).isTrue();
  }

  @Test
  void aBulkLoadFindsDuplicatesAndCommitsAtOnce() {
    assumeTrue(store.has(Capability.COMMIT_LISTENERS));
    List<String> heard = new ArrayList<>();
    store.addCommitListener(
        new CommitListener() {
          @Override
          public void keyWritten(Bytes key) {
            heard.add("key " + Client.number(key) + " " + b.get(5000));
          }

          @Override
          public void spaceWritten(int space) {
            heard.add("space " + space + " " + new Client(store).get(5000, ReadMode.SNAPSHOT));
          }
        });
    for (int i = 100; i < 20_000; i++) {
      assertThat(a.insert(i, "row")).isTrue();
    }
    assertThat(List.of(10, 100, 5000, 19_999)).noneMatch(number -> a.insert(number, "again"));
    assertThat(b.get(10)).isEqualTo("a");
    a.transaction.raiseCounter(key(-1), 19_999);
    a.commit();
    c.put(1, "x").commit();
    assertThat(heard).containsExactly("space 7 null", "key 1 null");
    assertThat(b.scanAll()).hasSize(3);
    restart();
    assertThat(b.scanAll()).hasSize(19_904);
    assertThat(store.counter(key(-1))).isEqualTo(19_999);
  }

  @Test
  void countersOnlyRiseAndDroppedSpacesStayEmpty() {
    for (long value : new long[] {5, -2, 300}) {
      a.transaction.raiseCounter(Keys.prefix(1), value);
      a.commit();
    }
    assertThat(a.scanAll()).hasSize(3);
    a.transaction.dropSpace(Client.SPACE);
    a.commit();
    assertThat(a.scanAll()).isEmpty();
    restart();
    assertThat(store.counter(Keys.prefix(1))).isEqualTo(-2);
    assertThat(a.scanAll()).isEmpty();
  }

  @Test
  void aDroppedSpaceOfManyKeysIsEmpty() {
    for (int i = 100; i < 1100; i++) {
      a.put(i, "many");
    }
    a.commit();
    a.transaction.dropSpace(Client.SPACE);
    a.commit();
    assertThat(a.scanAll()).isEmpty();
  }

  @Test
  void regionsTileARangeInSimilarParts() {
    // A store of many servers has its own regions, whatever their sizes.
    assumeTrue(store.has(Capability.LOCAL_READS));
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 100; i < 60_000; i++) {
      a.put(i, Long.toString(random.nextLong()) + random.nextLong() + random.nextLong());
    }
    a.commit();
    List<KeyRange> regions = store.regions(KeyRange.ofSpace(Client.SPACE), 4);
    int total = 0;
    try (Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (KeyRange region : regions) {
        int count = 0;
        for (cursor.seek(region, false); cursor.next(); ) {
          count++;
        }
        assertThat(count).isBetween(10_000, 20_000);
        total += count;
      }
    }
    assertThat(total).isEqualTo(59_903);
  }

  @Test
  void randomWorkAgreesWithASortedMap() {
    SplittableRandom random = new SplittableRandom(2);
    NavigableMap<Integer, String> committed = new TreeMap<>(Map.of(10, "a", 20, "b", 30, "c"));
    for (int round = 0; round < randomRounds(); round++) {
      NavigableMap<Integer, String> model = new TreeMap<>(committed);
      NavigableMap<Integer, String> saved = new TreeMap<>(model);
      Transaction.Savepoint savepoint = a.transaction.savepoint();
      for (int step = random.nextInt(round % 2 == 0 ? 50 : 3000); step > 0; step--) {
        int number = random.nextInt(1500);
        String value = "v".repeat(random.nextInt(4) * 100) + (step % 7 == 0 ? "" : step);
        ReadMode mode = random.nextBoolean() ? ReadMode.SNAPSHOT : FOR_UPDATE;
        int choice = random.nextInt(1000);
        if (choice < 400) {
          a.put(number, value);
          model.put(number, value);
        } else if (choice < 550) {
          assertThat(a.insert(number, value)).isEqualTo(model.putIfAbsent(number, value) == null);
        } else if (choice < 750) {
          a.delete(number);
          model.remove(number);
        } else if (choice < 900) {
          assertThat(a.get(number, mode)).isEqualTo(model.get(number));
        } else if (choice < 994) {
          boolean backward = random.nextBoolean();
          int high = number + random.nextInt(200);
          NavigableMap<Integer, String> range = model.subMap(number, true, high, false);
          assertThat(a.scan(number, high, backward, mode, Integer.MAX_VALUE))
              .isEqualTo(entries(backward ? range.descendingMap() : range));
        } else if (choice < 997) {
          savepoint = a.transaction.savepoint();
          saved = new TreeMap<>(model);
        } else {
          a.transaction.rollbackTo(savepoint);
          model = new TreeMap<>(saved);
        }
      }
      if (random.nextInt(4) == 0) {
        a.transaction.rollback();
      } else {
        a.commit();
        committed = model;
      }
      assertThat(b.scanAll()).isEqualTo(entries(committed));
      b.commit();
    }
  }

  private static List<String> entries(Map<Integer, String> map) {
    return map.entrySet().stream().map(Object::toString).toList();
  }

  @Test
  void concurrentTransfersKeepTheirTotal() throws Exception {
    a.put(10, "100").put(20, "100").put(30, "100").commit();
    List<Callable<Void>> tellers = new ArrayList<>();
    for (int seed = 0; seed < 6; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      tellers.add(
          () -> {
            Client client = new Client(store);
            for (int i = 0; i < 200; i++) {
              transferAndAudit(client, random);
            }
            return null;
          });
    }
    ExecutorService pool = Executors.newCachedThreadPool();
    for (Future<Void> teller : pool.invokeAll(tellers)) {
      teller.get();
    }
    pool.shutdown();
  }

  /** Moves a whole balance, so that keys come and go under the scans. */
  private void transferAndAudit(Client client, SplittableRandom random) {
    try {
      int from = random.nextInt(8) * 5;
      int to = random.nextInt(8) * 5;
      String moved = client.get(from, FOR_UPDATE);
      if (moved != null && client.insert(to, moved)) {
        client.delete(from);
      }
      client.commit();
      ReadMode mode =
          random.nextBoolean() && store.has(Capability.RANGE_LOCKS) ? FOR_SHARE : ReadMode.SNAPSHOT;
      assertThat(client.scan(0, 99, random.nextBoolean(), mode, 99)).hasSize(3);
      client.commit();
    } catch (StoreException e) {
      assertThat(e.reason()).isEqualTo(Reason.DEADLOCK);
      client.transaction.rollback();
    }
  }

  @Test
  void workAfterClosingFailsCleanly() {
    Cursor cursor = a.transaction.openCursor(ReadMode.SNAPSHOT);
    cursor.seek(KeyRange.ofSpace(Client.SPACE), false);
    b.put(10, "x");
    Future<Client> waiting = c.waitsIn(() -> c.put(10, "y"));
    store.close();
    assertFails(Reason.CLOSED, waiting::get);
    assertFails(Reason.CLOSED, cursor::next);
    assertFails(Reason.CLOSED, () -> a.get(10));
    assertFails(Reason.CLOSED, b::commit);
    a.transaction.rollback();
  }
}
