package dev.quarry.rocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.WaitPolicy;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A transaction reads through the pages, and a snapshot's own cursor does not: both must agree. */
final class PageCacheTest {
  private static final int KEYS = 3_000;
  private static final int SPACE = 7;

  private static byte[] key(int number) {
    return ByteBuffer.allocate(12).putInt(SPACE).putLong(number).array();
  }

  private static List<String> scan(Cursor cursor, int from, int to) {
    List<String> entries = new ArrayList<>();
    for (cursor.seek(new KeyRange(key(from), key(to)), false); cursor.next(); ) {
      entries.add(
          Arrays.toString(cursor.key().toArray()) + Arrays.hashCode(cursor.value().toArray()));
    }
    return entries;
  }

  private static byte @Nullable [] get(Cursor cursor, int number) {
    return cursor.get(key(number), 12) ? cursor.value().toArray() : null;
  }

  @ParameterizedTest
  @ValueSource(longs = {32 << 10, 32 << 20})
  void readsEqualTheStoresUnderConcurrentWrites(long cacheBytes) {
    try (RocksStore store =
        RocksStore.openInMemory(new StoreLimits(8 << 20, cacheBytes, 1 << 20, 512 << 10, 10_000))) {
      AtomicBoolean done = new AtomicBoolean();
      CompletableFuture<Void> writer =
          CompletableFuture.runAsync(() -> write(store, done), task -> new Thread(task).start());
      CompletableFuture<Void> reader =
          CompletableFuture.runAsync(() -> read(store, 1), task -> new Thread(task).start());
      try {
        read(store, 2);
        reader.join();
      } finally {
        done.set(true);
        writer.join();
      }
    }
  }

  private static void read(Store store, int seed) {
    Random random = new Random(seed);
    Transaction transaction = store.newTransaction();
    Cursor cached = transaction.openCursor(ReadMode.SNAPSHOT);
    for (int round = 0; round < 100; round++) {
      Cursor plain = transaction.snapshot().openCursor();
      for (int i = 0; i < 10; i++) {
        int from = random.nextInt(KEYS);
        int to = from + random.nextInt(200);
        assertThat(get(cached, from)).isEqualTo(get(plain, from));
        assertThat(scan(cached, from, to)).isEqualTo(scan(plain, from, to));
      }
      transaction.rollback();
    }
  }

  /** Being the only writer, it also knows what a locking read must find. */
  private static void write(Store store, AtomicBoolean done) {
    Random random = new Random(3);
    Map<Integer, byte[]> expected = new HashMap<>();
    Transaction transaction = store.newTransaction();
    Cursor locking = transaction.openCursor(ReadMode.locking(LockMode.EXCLUSIVE, WaitPolicy.WAIT));
    while (!done.get()) {
      int first = random.nextInt(KEYS);
      assertThat(get(locking, first)).isEqualTo(expected.get(first));
      // Now and then a batch too large to cache, one that is ingested, or a run of deletions.
      int count = random.nextInt(100) == 0 ? random.nextInt(2_000) : 1 + random.nextInt(5);
      boolean deletes = random.nextInt(3) == 0;
      for (int number = first; number < Math.min(KEYS, first + count); number++) {
        if (deletes) {
          transaction.delete(key(number), 12);
          expected.remove(number);
        } else {
          byte[] value = new byte[random.nextInt(20) == 0 ? 6_000 : random.nextInt(200)];
          random.nextBytes(value);
          transaction.put(key(number), 12, value, value.length);
          expected.put(number, value);
        }
      }
      transaction.commitAndWait();
    }
  }

  @Test
  void servesAReopenedOrCopiedStoreBeforeItsFirstWrite(@TempDir Path directory) {
    StoreLimits limits = StoreLimits.forHeap(128 << 20);
    try (RocksStore store = RocksStore.open(directory, limits)) {
      Transaction transaction = store.newTransaction();
      transaction.put(key(1), 12, key(2), 12);
      transaction.commitAndWait();
    }
    try (RocksStore reopened = RocksStore.open(directory, limits);
        RocksStore copy = reopened.copyInMemory()) {
      for (RocksStore store : List.of(reopened, copy)) {
        Transaction transaction = store.newTransaction();
        assertThat(get(transaction.openCursor(ReadMode.SNAPSHOT), 1)).isEqualTo(key(2));
        transaction.rollback();
        assertThat(store.rocks.writer.cache.find(key(1), 12)).isNotNull();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void appendedRowsStayCachedOnlyWhileTheyAreRead(boolean reads) {
    try (RocksStore store =
        RocksStore.openInMemory(new StoreLimits(8 << 20, 32 << 20, 1 << 20, 512 << 10, 10_000))) {
      store.rocks.writer.loadPage(key(0));
      Transaction transaction = store.newTransaction();
      Cursor cursor = transaction.openCursor(ReadMode.SNAPSHOT);
      for (int number = 0; number < 500; number++) {
        transaction.put(key(number), 12, key(number), 12);
        transaction.commitAndWait();
        if (reads) {
          assertThat(get(cursor, number)).isEqualTo(key(number));
          transaction.rollback();
        }
      }
      assertThat(store.rocks.writer.cache.find(key(499), 12) != null).isEqualTo(reads);
    }
  }
}
