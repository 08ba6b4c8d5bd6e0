package dev.quarry.hbase.region;

import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Striped;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.CounterChange;
import dev.quarry.hbase.proto.Write;
import dev.quarry.hbase.wire.Spans;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.apache.hadoop.hbase.Cell;

/**
 * Changes counters outside transactions. A new value takes the place and the time of the key's
 * newest version, so a later commit can still delete it.
 */
final class Counters {
  private final Cells cells;
  private final Striped<Lock> turns = Striped.lock(64);

  Counters(Cells cells) {
    this.cells = cells;
  }

  /** Returns the value that the counter had. */
  long change(CounterChange change) {
    Lock turn = turns.get(change.getKey());
    turn.lock();
    try (Cells.Reader versions = cells.versions(Spans.point(change.getKey()), 0, Cells.NEWEST)) {
      Cell cell = versions.next();
      long old =
          cell == null || Cells.isDeletion(cell)
              ? 0
              : Longs.fromByteArray(Cells.value(cell).toByteArray());
      if (change.hasExpected()
          ? old == change.getExpected()
          : Long.compareUnsigned(old, change.getValue()) < 0) {
        ByteString value = ByteString.copyFrom(Longs.toByteArray(change.getValue()));
        cells.write(
            List.of(
                Cells.version(
                    change.getKey(),
                    cell == null ? 1 : cell.getTimestamp(),
                    Write.Kind.PUT,
                    value)));
      }
      return old;
    } finally {
      turn.unlock();
    }
  }
}
