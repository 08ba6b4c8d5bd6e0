package dev.quarry.rocks;

import com.google.common.primitives.Longs;
import com.google.common.primitives.UnsignedLongs;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.buffer.WriteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Everything that one transaction will commit. */
final class Changes {
  final WriteBuffer writes;
  final List<KeyRange> dropped = new ArrayList<>();
  final BatchBuilder batch = new BatchBuilder();
  final Bytes previousKey = new Bytes();
  private final List<Counter> counters = new ArrayList<>();

  private static final class Counter {
    final byte[] key;
    long value;

    Counter(byte[] key, long value) {
      this.key = key;
      this.value = value;
    }
  }

  Changes(WriteBuffer writes) {
    this.writes = writes;
  }

  boolean isEmpty() {
    return writes.mark() == 0 && counters.isEmpty() && dropped.isEmpty();
  }

  void raiseCounter(byte[] key, long value) {
    for (Counter counter : counters) {
      if (Arrays.equals(counter.key, key)) {
        counter.value = UnsignedLongs.max(counter.value, value);
        return;
      }
    }
    counters.add(new Counter(key, value));
  }

  /** RocksDB's max operator compares bytes, so counters are big-endian. */
  void addCountersToBatch() {
    for (Counter counter : counters) {
      batch.merge(counter.key, Longs.toByteArray(counter.value));
    }
  }

  void clear() {
    counters.clear();
    dropped.clear();
    writes.rollbackTo(0);
  }

  boolean drops(Bytes key) {
    return dropped.stream()
        .anyMatch(
            range ->
                key.compareTo(range.low(), range.low().length) >= 0
                    && key.compareTo(range.high(), range.high().length) < 0);
  }
}
