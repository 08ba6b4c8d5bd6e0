package dev.quarry.hbase;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.Spans;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Keys at which long pages have ended. HBase tells only where regions start, and these let a later
 * scan share one region among its lanes.
 */
final class Landmarks {
  private static final long MIN_PAGE_BYTES = 8 << 20;

  /** They are only hints, and those of dropped tables must not pile up. */
  private static final int MAX_KEYS = 20_000;

  private final NavigableSet<ByteString> keys = new TreeSet<>(Spans.ORDER);

  synchronized void note(Answer page) {
    if (page.hasRest()
        && !page.getRest().getBackward()
        && page.getBytesScanned() >= MIN_PAGE_BYTES) {
      if (keys.size() == MAX_KEYS) {
        keys.clear();
      }
      keys.add(page.getRest().getLow());
    }
  }

  /** Those after the span's start. */
  synchronized NavigableSet<ByteString> within(Span span) {
    return Spans.isEmpty(span)
        ? new TreeSet<>(Spans.ORDER)
        : new TreeSet<>(keys.subSet(span.getLow(), false, span.getHigh(), false));
  }
}
