package dev.quarry.hbase;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Read;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.Keys;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells which keys a snapshot lacks, with one read for each gap between stored keys and not one for
 * each key. That serves a statement that inserts many.
 */
final class FreeKeys {
  final HBaseSnapshot snapshot;

  /** By space, the gap that was found last. */
  private final Map<Integer, Span> gaps = new HashMap<>();

  FreeKeys(HBaseSnapshot snapshot) {
    this.snapshot = snapshot;
  }

  boolean wasFree(ByteString key) {
    int space = key.asReadOnlyByteBuffer().getInt();
    Span gap = gaps.get(space);
    if (gap == null || !Spans.contains(gap, key)) {
      Span rest =
          Span.newBuilder()
              .setLow(key)
              .setHigh(ByteString.copyFrom(Keys.prefix(space + 1)))
              .build();
      Answer page = snapshot.read(Read.newBuilder().setSpan(rest).setLimit(1).setKeysOnly(true));
      gap =
          page.getEntriesCount() > 0
              ? Spans.before(rest, page.getEntries(0).getKey())
              : page.hasRest() ? Spans.before(rest, page.getRest().getLow()) : rest;
      gaps.put(space, gap);
    }
    return Spans.contains(gap, key);
  }
}
