package dev.quarry.rocks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;

/** Lends native iterators, and knows all of them so that none outlives the database. */
final class IteratorPool {
  private final RocksDB db;
  private final Set<BoundedIterator> all = ConcurrentHashMap.newKeySet();
  private final Map<Access, Deque<BoundedIterator>> idle = new EnumMap<>(Access.class);

  IteratorPool(RocksDB db) {
    this.db = db;
    for (Access access : Access.values()) {
      idle.put(access, new ArrayDeque<>());
    }
  }

  BoundedIterator borrow(Access access, int boundLength) {
    BoundedIterator iterator = poll(access);
    if (iterator != null && iterator.fits(boundLength)) {
      return iterator;
    }
    if (iterator != null) {
      discard(iterator);
    }
    iterator = new BoundedIterator(db, access, boundLength);
    all.add(iterator);
    return iterator;
  }

  private synchronized @Nullable BoundedIterator poll(Access access) {
    return requireNonNull(idle.get(access)).pollLast();
  }

  synchronized void giveBack(BoundedIterator iterator) {
    requireNonNull(idle.get(iterator.access)).addLast(iterator);
  }

  /** An idle iterator still pins the memtables and files that it last read. */
  void closeIdle() {
    List<BoundedIterator> unused = new ArrayList<>();
    synchronized (this) {
      idle.values().forEach(unused::addAll);
      idle.values().forEach(Deque::clear);
    }
    unused.forEach(this::discard);
  }

  void discard(BoundedIterator iterator) {
    all.remove(iterator);
    iterator.close();
  }

  void closeAll() {
    all.forEach(this::discard);
  }
}
