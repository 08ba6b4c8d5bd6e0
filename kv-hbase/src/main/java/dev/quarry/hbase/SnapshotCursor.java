package dev.quarry.hbase;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Entry;
import dev.quarry.hbase.proto.Read;
import dev.quarry.hbase.wire.Spans;
import java.util.function.Supplier;

/** Reads a snapshot, in pages that grow, since many readers want only the first entries. */
final class SnapshotCursor extends PagedCursor {
  private static final int FIRST_PAGE = 128;
  private static final int GROWTH = 4;
  private static final int LARGEST_PAGE = 16_384;

  private final Supplier<HBaseSnapshot> snapshot;

  SnapshotCursor(Supplier<HBaseSnapshot> snapshot) {
    this.snapshot = snapshot;
  }

  @Override
  Entry read(ByteString wanted) {
    Answer answer = snapshot.get().read(Read.newBuilder().setSpan(Spans.point(wanted)));
    return answer.getEntriesCount() == 0 ? Entry.getDefaultInstance() : answer.getEntries(0);
  }

  @Override
  void fetch() {
    int limit = (int) Longs.constrainToRange((long) GROWTH * shown, FIRST_PAGE, LARGEST_PAGE);
    Answer page = snapshot.get().read(Read.newBuilder().setSpan(rest).setLimit(limit));
    fetched.addAll(page.getEntriesList());
    rest = page.getRest();
  }
}
