package dev.quarry.rocks;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** Reads what RocksDB holds, with no locks and no uncommitted writes. */
final class StoredCursor implements Cursor {
  private final Rocks rocks;
  private final @Nullable Supplier<RocksSnapshot> snapshot;
  private final Supplier<Access> access;
  private final Bytes key = new Bytes();
  private final Bytes value = new Bytes();
  private final Bytes low = new Bytes();
  private final Bytes high = new Bytes();
  private @Nullable BoundedIterator iterator;
  private boolean backward;
  private boolean atStart;
  private long steps;

  /** Most scans never ask for the key, which takes a native call of its own. */
  private boolean lacksKey;

  /**
   * @param snapshot asked at each get and seek; null to read the newest state at that moment
   */
  StoredCursor(Rocks rocks, @Nullable Supplier<RocksSnapshot> snapshot, Supplier<Access> access) {
    this.rocks = rocks;
    this.snapshot = snapshot;
    this.access = access;
  }

  @Override
  public boolean get(byte[] wanted, int keyLength) {
    close();
    Access how = access.get();
    ReadOptions options =
        snapshot == null ? rocks.readOptions(how) : snapshot.get().readOptions(how);
    long start = System.nanoTime();
    int slot = rocks.gate.enter();
    try {
      while (true) {
        byte[] filled = value.data();
        int length = rocks.db.get(options, wanted, 0, keyLength, filled, 0, filled.length);
        if (length == RocksDB.NOT_FOUND) {
          return false;
        }
        if (value.resize(length) == filled) {
          return true;
        }
      }
    } catch (RocksDBException e) {
      throw Rocks.failure(e);
    } finally {
      rocks.gate.leave(slot);
      rocks.pace.note(how, System.nanoTime() - start);
    }
  }

  @Override
  public void seek(
      byte[] lowKey, int lowLength, byte[] highKey, int highLength, boolean isBackward) {
    close();
    low.set(lowKey, 0, lowLength);
    high.set(highKey, 0, highLength);
    RocksSnapshot source = snapshot == null ? null : snapshot.get();
    if (low.compareTo(high) >= 0) {
      return;
    }
    backward = isBackward;
    atStart = true;
    lacksKey = false;
    Access how = access.get();
    long start = System.nanoTime();
    int slot = rocks.gate.enter();
    try {
      iterator = rocks.iterators.borrow(how, Math.max(lowLength, highLength));
      iterator.seek(source, low, high, backward);
      rocks.pace.note(how, System.nanoTime() - start);
    } catch (RocksDBException e) {
      discardIterator();
      throw Rocks.failure(e);
    } finally {
      rocks.gate.leave(slot);
    }
  }

  @Override
  public boolean next() {
    BoundedIterator open = iterator;
    if (open == null) {
      return false;
    }
    int slot = rocks.gate.enter();
    try {
      if (!atStart) {
        open.step(backward);
        steps++;
      }
      atStart = false;
      lacksKey = open.readValue(value);
      if (lacksKey) {
        return true;
      }
      close();
      return false;
    } catch (RocksDBException e) {
      discardIterator();
      throw Rocks.failure(e);
    } finally {
      rocks.gate.leave(slot);
    }
  }

  /** An iterator that has missed the cache keeps failing, even once the block is there. */
  private void discardIterator() {
    rocks.iterators.discard(requireNonNull(iterator));
    iterator = null;
  }

  @Override
  public Bytes key() {
    if (lacksKey && iterator != null) {
      int slot = rocks.gate.enter();
      try {
        iterator.readKey(key);
      } finally {
        rocks.gate.leave(slot);
      }
      lacksKey = false;
    }
    return key;
  }

  @Override
  public Bytes value() {
    return value;
  }

  @Override
  public void close() {
    if (iterator != null) {
      rocks.iterators.giveBack(iterator);
      rocks.earlyFlush.countSteps(steps);
      steps = 0;
      iterator = null;
    }
  }
}
