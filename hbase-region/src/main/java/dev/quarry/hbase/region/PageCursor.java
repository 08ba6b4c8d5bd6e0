package dev.quarry.hbase.region;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import java.time.Duration;
import org.apache.hadoop.hbase.Cell;
import org.jspecify.annotations.Nullable;

/**
 * Shows a fragment one page of a span. Its reads must follow the span's direction, and find nothing
 * outside the span or once the page has ended.
 */
final class PageCursor implements Cursor {
  /** Nobody can cancel a call, and HBase would repeat one that took long. */
  private static final Duration LONGEST = Duration.ofSeconds(1);

  private static final int ENTRIES_PER_LOOK = 16;

  private final Cells cells;
  private final Span span;
  private final long time;
  private final long maxEntries;
  private final long endsAt = System.nanoTime() + LONGEST.toNanos();

  private final Bytes key = new Bytes();
  private final Bytes value = new Bytes();
  private Cells.@Nullable Reader versions;
  private long bytesScanned;

  private long entries;
  private boolean ended;

  PageCursor(Cells cells, Span span, long time, long maxEntries) {
    this.maxEntries = maxEntries;
    this.cells = cells;
    this.span = span;
    this.time = time;
  }

  @Override
  public boolean get(byte[] wanted, int keyLength) {
    start(Spans.point(ByteString.copyFrom(wanted, 0, keyLength)));
    return next();
  }

  @Override
  public void seek(byte[] low, int lowLength, byte[] high, int highLength, boolean backward) {
    start(Spans.of(low, lowLength, high, highLength, backward));
  }

  private void start(Span wanted) {
    close();
    if (!ended) {
      versions = cells.versions(Spans.within(wanted, span.getLow(), span.getHigh()), 0, time);
    }
  }

  @Override
  public boolean next() {
    for (Cell cell; !ended && versions != null && (cell = versions.next()) != null; ) {
      key.set(cell.getRowArray(), cell.getRowOffset(), cell.getRowLength());
      bytesScanned += Reads.size(cell);
      ended =
          ++entries == maxEntries
              || bytesScanned > Reads.SCANNED_BYTES
              || (entries % ENTRIES_PER_LOOK == 0 && System.nanoTime() - endsAt > 0);
      if (!Cells.isDeletion(cell)) {

        Cells.copyValue(cell, value);
        return true;
      }
    }
    return false;
  }

  /** Ends the page after the last entry that was read. */
  void endPage() {
    ended = bytesScanned > 0;
  }

  Span covered() {
    return ended ? Spans.through(span, ByteString.copyFrom(key.data(), 0, key.length())) : span;
  }

  long entries() {
    return entries;
  }

  long bytesScanned() {
    return bytesScanned;
  }

  @Override
  public Bytes key() {
    return key;
  }

  @Override
  public Bytes value() {
    return value;
  }

  @Override
  public void close() {
    if (versions != null) {
      versions.close();
      versions = null;
    }
  }
}
