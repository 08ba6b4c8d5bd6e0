package dev.quarry.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Drives one transaction object with small numbers for keys and text for values. */
final class Client {
  static final int SPACE = 7;

  final Transaction transaction;
  private volatile Thread background;

  Client(Store store) {
    transaction = store.newTransaction();
    transaction.setLockTimeout(Duration.ofSeconds(30));
  }

  static byte[] key(int number) {
    return ByteBuffer.allocate(8).putInt(SPACE).putInt(number).array();
  }

  static int number(Bytes key) {
    return ByteBuffer.wrap(key.data()).getInt(Keys.SPACE_LENGTH);
  }

  static String text(Bytes value) {
    return new String(value.data(), 0, value.length(), UTF_8);
  }

  Client put(int number, String value) {
    transaction.put(key(number), 8, value.getBytes(UTF_8), value.length());
    return this;
  }

  boolean insert(int number, String value) {
    return transaction.insert(
        key(number), 8, value.getBytes(UTF_8), value.length(), LockMode.SHARED);
  }

  Client delete(int number) {
    transaction.delete(key(number), 8);
    return this;
  }

  void commit() {
    transaction.commitAndWait();
  }

  /** Reads one key in a statement of its own. */
  String get(int number, ReadMode mode) {
    transaction.beginStatement();
    try (Cursor cursor = transaction.openCursor(mode)) {
      return cursor.get(key(number), 8) ? text(cursor.value()) : null;
    }
  }

  String get(int number) {
    return get(number, ReadMode.SNAPSHOT);
  }

  /** Reads a range in a statement of its own, as "key=value". */
  List<String> scan(int low, int high, boolean backward, ReadMode mode, int limit) {
    transaction.beginStatement();
    List<String> entries = new ArrayList<>();
    try (Cursor cursor = transaction.openCursor(mode)) {
      cursor.seek(new KeyRange(key(low), key(high)), backward);
      while (entries.size() < limit && cursor.next()) {
        entries.add(number(cursor.key()) + "=" + text(cursor.value()));
      }
    }
    return entries;
  }

  List<String> scan(int low, int high, ReadMode mode) {
    return scan(low, high, false, mode, Integer.MAX_VALUE);
  }

  List<String> scanAll() {
    return scan(0, Integer.MAX_VALUE, ReadMode.SNAPSHOT);
  }

  /** Starts work on another thread, and returns once it is waiting for a lock. */
  <T> Future<T> waitsIn(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    background = new Thread(task);
    background.start();
    while (background.getState() != Thread.State.TIMED_WAITING) {
      assertThat(task).as("work that should have waited").isNotDone();
      LockSupport.parkNanos(100_000);
    }
    return task;
  }

  /** Whether work would have to wait. */
  boolean wouldWait(Consumer<Client> work) {
    transaction.setLockTimeout(Duration.ZERO);
    try {
      work.accept(this);
      return false;
    } catch (StoreException e) {
      assertThat(e.reason()).isEqualTo(StoreException.Reason.LOCK_TIMEOUT);
      return true;
    } finally {
      transaction.setLockTimeout(Duration.ofSeconds(30));
    }
  }
}
