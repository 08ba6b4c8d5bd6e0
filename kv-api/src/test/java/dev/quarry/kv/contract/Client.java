package dev.quarry.kv.contract;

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
public final class Client {
  public static final int SPACE = 7;

  public final Transaction transaction;

  public Client(Store store) {
    transaction = store.newTransaction();
    transaction.setLockTimeout(Duration.ofSeconds(30));
  }

  public static byte[] key(int number) {
    return ByteBuffer.allocate(8).putInt(SPACE).putInt(number).array();
  }

  public static int number(Bytes key) {
    return ByteBuffer.wrap(key.data()).getInt(Keys.SPACE_LENGTH);
  }

  public static String text(Bytes value) {
    return new String(value.data(), 0, value.length(), UTF_8);
  }

  public Client put(int number, String value) {
    transaction.put(key(number), 8, value.getBytes(UTF_8), value.length());
    transaction.endStatement();
    return this;
  }

  public boolean insert(int number, String value) {
    boolean isNew =
        transaction.insert(key(number), 8, value.getBytes(UTF_8), value.length(), LockMode.SHARED);
    transaction.endStatement();
    return isNew;
  }

  public Client delete(int number) {
    transaction.delete(key(number), 8);
    transaction.endStatement();
    return this;
  }

  public void commit() {
    transaction.commitAndWait();
  }

  /** Inserts the numbers of a range in one statement, none of which may exist. */
  public Client insertAll(int low, int high, String value) {
    transaction.beginStatement();
    for (int number = low; number < high; number++) {
      assertThat(
              transaction.insert(
                  key(number), 8, value.getBytes(UTF_8), value.length(), LockMode.SHARED))
          .isTrue();
    }
    transaction.endStatement();
    return this;
  }

  /** Reads one key in a statement of its own. */
  public String get(int number, ReadMode mode) {
    transaction.beginStatement();
    try (Cursor cursor = transaction.openCursor(mode)) {
      return cursor.get(key(number), 8) ? text(cursor.value()) : null;
    }
  }

  public String get(int number) {
    return get(number, ReadMode.SNAPSHOT);
  }

  /** Reads a range in a statement of its own, as "key=value". */
  public List<String> scan(int low, int high, boolean backward, ReadMode mode, int limit) {
    transaction.beginStatement();
    List<String> entries = new ArrayList<>();
    try (Cursor cursor = transaction.openCursor(mode)) {
      cursor.seek(new KeyRange(key(low), key(high)), backward);
      while (entries.size() < limit && cursor.next()) {
        entries.add(number(cursor.key()) + "=" + text(cursor.value()));
      }
    }
    transaction.endStatement();
    return entries;
  }

  public List<String> scan(int low, int high, ReadMode mode) {
    return scan(low, high, false, mode, Integer.MAX_VALUE);
  }

  public List<String> scanAll() {
    return scan(0, Integer.MAX_VALUE, ReadMode.SNAPSHOT);
  }

  /** Starts work on another thread, and returns once it is waiting for a lock. */
  public <T> Future<T> waitsIn(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    while (!transaction.isWaiting()) {
      assertThat(task).as("work that should have waited").isNotDone();
      LockSupport.parkNanos(100_000);
    }
    return task;
  }

  /** Whether work would have to wait. */
  public boolean wouldWait(Consumer<Client> work) {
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
