package dev.quarry.hbase;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Entry;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import java.util.ArrayDeque;
import java.util.Deque;

/** A cursor whose entries come from the regions a page at a time. */
abstract class PagedCursor implements Cursor {
  /** What has not been fetched yet. */
  Span rest = Span.getDefaultInstance();

  /** How many entries of the span have been shown. */
  int shown;

  final Deque<Entry> fetched = new ArrayDeque<>();

  private final Bytes key = new Bytes();
  private final Bytes value = new Bytes();

  /** Reads a key, whose entry has no value if it is missing. */
  abstract Entry read(ByteString wanted);

  /** Moves some of {@link #rest} to {@link #fetched}, perhaps no entry. */
  abstract void fetch();

  @Override
  public boolean get(byte[] wanted, int keyLength) {
    endRead();
    if (keyLength > Layout.MAX_KEY_LENGTH) {
      return false;
    }
    Entry entry = read(ByteString.copyFrom(wanted, 0, keyLength));
    copy(entry.getValue(), value);
    return entry.hasValue();
  }

  @Override
  public void seek(byte[] low, int lowLength, byte[] high, int highLength, boolean backward) {
    endRead();
    rest = Spans.of(low, lowLength, high, highLength, backward);
  }

  @Override
  public boolean next() {
    while (fetched.isEmpty() && !Spans.isEmpty(rest)) {
      fetch();
    }
    Entry entry = fetched.poll();
    if (entry != null) {
      show(entry);
    }
    return entry != null;
  }

  void show(Entry entry) {
    shown++;
    copy(entry.getKey(), key);
    copy(entry.getValue(), value);
  }

  private static void copy(ByteString source, Bytes target) {
    source.copyTo(target.resize(source.size()), 0);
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
    endRead();
  }

  void endRead() {
    rest = Span.getDefaultInstance();
    shown = 0;
    fetched.clear();
  }
}
