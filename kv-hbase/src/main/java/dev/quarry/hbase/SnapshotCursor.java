package dev.quarry.hbase;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Entry;
import dev.quarry.hbase.proto.Read;
import dev.quarry.hbase.wire.Spans;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a snapshot, in pages that grow, since many readers want only the first entries. */
final class SnapshotCursor extends PagedCursor {
  private static final int FIRST_PAGE = 128;
  private static final int GROWTH = 4;
  private static final int LARGEST_PAGE = 16_384;

  private static final int MANY_MISSES = 8;

  private final Supplier<HBaseSnapshot> snapshot;

  /** Since the last key that was found. */
  private int misses;

  private @Nullable FreeKeys freeKeys;
  private @Nullable ExpectedKeys expected;

  SnapshotCursor(Supplier<HBaseSnapshot> snapshot) {
    this.snapshot = snapshot;
  }

  @Override
  Entry read(ByteString wanted) {
    HBaseSnapshot current = snapshot.get();
    Entry prefetched =
        expected == null || expected.snapshot != current ? null : expected.take(wanted);
    if (prefetched != null) {
      return prefetched;
    }
    if (misses == MANY_MISSES) {
      if (freeKeys == null || freeKeys.snapshot != current) {
        freeKeys = new FreeKeys(current);
        misses = 0;
      } else if (freeKeys.wasFree(wanted)) {
        return Entry.getDefaultInstance();
      }
    }
    Answer answer = current.read(Read.newBuilder().setSpan(Spans.point(wanted)));
    misses = answer.getEntriesCount() == 0 ? Math.min(MANY_MISSES, misses + 1) : 0;
    return answer.getEntriesCount() == 0 ? Entry.getDefaultInstance() : answer.getEntries(0);
  }

  @Override
  public boolean readsInBatches() {
    return true;
  }

  @Override
  public void expect(List<byte[]> keys) {
    expected = new ExpectedKeys(snapshot.get(), keys);
  }

  @Override
  public void close() {
    super.close();
    expected = null;
  }

  @Override
  void fetch() {
    int limit = (int) Longs.constrainToRange((long) GROWTH * shown, FIRST_PAGE, LARGEST_PAGE);
    Answer page = snapshot.get().read(Read.newBuilder().setSpan(rest).setLimit(limit));
    fetched.addAll(page.getEntriesList());
    rest = page.getRest();
  }
}
