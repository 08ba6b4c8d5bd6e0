package dev.quarry.hbase;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Entry;
import dev.quarry.hbase.proto.Read;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.hbase.wire.Spans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Keys that are about to be read from a snapshot, many of which one call fetches. */
final class ExpectedKeys {
  private static final int KEYS_PER_CALL = 512;

  final HBaseSnapshot snapshot;

  private final NavigableSet<ByteString> unread = new TreeSet<>(Spans.ORDER);
  private final Map<ByteString, Entry> fetched = new HashMap<>();

  ExpectedKeys(HBaseSnapshot snapshot, List<byte[]> keys) {
    this.snapshot = snapshot;
    keys.stream()
        .filter(key -> key.length <= Layout.MAX_KEY_LENGTH)
        .map(ByteString::copyFrom)
        .forEach(unread::add);
  }

  /** Null if the key was not expected, or has been taken before. */
  @Nullable Entry take(ByteString key) {
    // Rows are wanted in the order of an index, so the first may be anywhere among them.
    if (fetched.isEmpty() && unread.contains(key)) {
      fetchFrom(unread.first());
    }
    if (unread.contains(key)) {
      fetchFrom(key);
    }
    return fetched.remove(key);
  }

  private void fetchFrom(ByteString first) {
    List<ByteString> keys = unread.tailSet(first).stream().limit(KEYS_PER_CALL).toList();
    Span span = Spans.through(Spans.point(first), keys.get(keys.size() - 1));
    Answer page = snapshot.read(Read.newBuilder().setSpan(span).addAllKeys(keys));
    for (ByteString key : keys) {
      if (!Spans.contains(page.getRest(), key)) {
        unread.remove(key);
        fetched.put(key, Entry.getDefaultInstance());
      }
    }
    page.getEntriesList().forEach(entry -> fetched.put(entry.getKey(), entry));
  }
}
