package dev.quarry.hbase.wire;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Span;
import dev.quarry.kv.KeyRange;
import java.util.Collections;
import java.util.Comparator;
import java.util.NavigableMap;

/** Arithmetic on spans of keys. */
public final class Spans {
  public static final Comparator<ByteString> ORDER = ByteString.unsignedLexicographicalComparator();

  private static final ByteString ZERO = ByteString.copyFrom(new byte[1]);

  private Spans() {}

  public static Span of(KeyRange range, boolean backward) {
    return of(range.low(), range.low().length, range.high(), range.high().length, backward);
  }

  /** A bound that is longer than any key is cut, which keeps its place among them. */
  public static Span of(byte[] low, int lowLength, byte[] high, int highLength, boolean backward) {
    return Span.newBuilder()
        .setLow(ByteString.copyFrom(low, 0, Math.min(lowLength, Layout.MAX_KEY_LENGTH + 1)))
        .setHigh(ByteString.copyFrom(high, 0, Math.min(highLength, Layout.MAX_KEY_LENGTH + 1)))
        .setBackward(backward)
        .build();
  }

  public static Span point(ByteString key) {
    return Span.newBuilder().setLow(key).setHigh(key.concat(ZERO)).build();
  }

  public static boolean isEmpty(Span span) {
    return ORDER.compare(span.getLow(), span.getHigh()) >= 0;
  }

  public static boolean isPoint(Span span) {
    return span.getHigh().size() == span.getLow().size() + 1
        && span.getHigh().endsWith(ZERO)
        && span.getHigh().startsWith(span.getLow());
  }

  public static boolean contains(Span span, ByteString key) {
    return ORDER.compare(span.getLow(), key) <= 0 && ORDER.compare(key, span.getHigh()) < 0;
  }

  /** An empty end is above all keys. */
  public static boolean isBefore(ByteString key, ByteString end) {
    return end.isEmpty() || ORDER.compare(key, end) < 0;
  }

  /** The part between two keys, of which an empty end is above all. */
  public static Span within(Span span, ByteString start, ByteString end) {
    return span.toBuilder()
        .setLow(ORDER.compare(span.getLow(), start) > 0 ? span.getLow() : start)
        .setHigh(isBefore(span.getHigh(), end) ? span.getHigh() : end)
        .build();
  }

  /** What a reader of the span meets before a key. */
  public static Span before(Span span, ByteString key) {
    return span.getBackward()
        ? span.toBuilder().setLow(key.concat(ZERO)).build()
        : span.toBuilder().setHigh(key).build();
  }

  /** What a reader of the span meets up to and including a key. */
  public static Span through(Span span, ByteString key) {
    return span.getBackward()
        ? span.toBuilder().setLow(key).build()
        : span.toBuilder().setHigh(key.concat(ZERO)).build();
  }

  /** What is left once its first part has been read. */
  public static Span after(Span span, Span part) {
    return span.getBackward()
        ? span.toBuilder().setHigh(part.getLow()).build()
        : span.toBuilder().setLow(part.getHigh()).build();
  }

  /** The span's part of a map, in the order in which it is read. */
  public static <V> NavigableMap<ByteString, V> select(NavigableMap<ByteString, V> map, Span span) {
    if (isEmpty(span)) {
      return Collections.emptyNavigableMap();
    }
    NavigableMap<ByteString, V> part = map.subMap(span.getLow(), true, span.getHigh(), false);
    return span.getBackward() ? part.descendingMap() : part;
  }
}
