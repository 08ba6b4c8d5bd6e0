package dev.quarry.catalog.statistics;

import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.schema.Column;
import dev.quarry.kv.Bytes;
import dev.quarry.types.vector.Vector;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/**
 * A uniform sample of stored rows. Each row draws a random rank and the lowest ranks are kept, so
 * the samples of parts of a table merge into one of the whole.
 */
final class RowSample {
  private static final int MAX_ROWS = 16_384;
  private static final long MAX_BYTES = 8 << 20;

  private record Entry(double rank, byte[] row) {}

  private final PriorityQueue<Entry> kept =
      new PriorityQueue<>(Comparator.comparingDouble(Entry::rank).reversed());
  private final SplittableRandom random;
  private double rankLimit = 1;
  private long bytes;

  RowSample(long seed) {
    random = new SplittableRandom(seed);
  }

  void offer(Bytes row) {
    double rank = random.nextDouble();
    if (rank < rankLimit) {
      keep(new Entry(rank, row.toArray()));
    }
  }

  void merge(RowSample other) {
    rankLimit = Math.min(rankLimit, other.rankLimit);
    other.kept.forEach(this::keep);
  }

  private void keep(Entry entry) {
    kept.add(entry);
    bytes += entry.row.length;
    while (!kept.isEmpty()
        && (kept.size() > MAX_ROWS || bytes > MAX_BYTES || kept.element().rank >= rankLimit)) {
      Entry dropped = kept.remove();
      bytes -= dropped.row.length;
      rankLimit = Math.min(rankLimit, dropped.rank);
    }
  }

  int size() {
    return kept.size();
  }

  Vector values(Column column) {
    Vector[] values = {Vector.of(column.type())};
    RowDecoder decoder = new RowDecoder(List.of(column));
    kept.forEach(entry -> decoder.decode(entry.row, 0, entry.row.length, values));
    return values[0];
  }
}
