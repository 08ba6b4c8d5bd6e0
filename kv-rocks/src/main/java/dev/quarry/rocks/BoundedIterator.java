package dev.quarry.rocks;

import dev.quarry.kv.Bytes;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.DirectSlice;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/**
 * A native iterator that can be pointed at another range and snapshot, which costs far less than a
 * new one. RocksDB reads the bounds through pointers at each seek, so they are changed in place.
 */
final class BoundedIterator {
  private static final int MIN_BOUND_CAPACITY = 256;

  final Access access;
  private final ByteBuffer low;
  private final ByteBuffer high;
  private final DirectSlice lowSlice;
  private final DirectSlice highSlice;
  private final ReadOptions options;
  private final RocksIterator iterator;

  BoundedIterator(RocksDB db, Access access, int boundLength) {
    this.access = access;
    int capacity = Math.max(MIN_BOUND_CAPACITY, 2 * boundLength);
    low = ByteBuffer.allocateDirect(capacity);
    high = ByteBuffer.allocateDirect(capacity);
    lowSlice = new DirectSlice(low, 0);
    highSlice = new DirectSlice(high, 0);
    options = access.newOptions().setIterateLowerBound(lowSlice).setIterateUpperBound(highSlice);
    iterator = db.newIterator(options);
  }

  boolean fits(int boundLength) {
    return boundLength <= low.capacity();
  }

  /** Moves to the first entry of a range, in a snapshot or else in the newest state. */
  void seek(@Nullable RocksSnapshot snapshot, Bytes lowKey, Bytes highKey, boolean backward)
      throws RocksDBException {
    low.clear().put(lowKey.data(), 0, lowKey.length()).flip();
    high.clear().put(highKey.data(), 0, highKey.length());
    lowSlice.setLength(lowKey.length());
    highSlice.setLength(highKey.length());
    if (snapshot == null) {
      iterator.refresh();
    } else {
      iterator.refresh(snapshot.handle());
    }
    if (backward) {
      iterator.seekToLast();
    } else {
      iterator.seek(low);
    }
  }

  void step(boolean backward) {
    if (backward) {
      iterator.prev();
    } else {
      iterator.next();
    }
  }

  /** Copies the current entry's value, and returns whether there is one. */
  boolean readValue(Bytes value) throws RocksDBException {
    if (!iterator.isValid()) {
      // The end of the range and a failed read look alike until asked.
      iterator.status();
      return false;
    }
    byte[] filled = value.data();
    if (value.resize(iterator.value(filled)) != filled) {
      iterator.value(value.data());
    }
    return true;
  }

  void readKey(Bytes key) {
    byte[] filled = key.data();
    if (key.resize(iterator.key(filled)) != filled) {
      iterator.key(key.data());
    }
  }

  void close() {
    iterator.close();
    options.close();
    lowSlice.close();
    highSlice.close();
  }
}
