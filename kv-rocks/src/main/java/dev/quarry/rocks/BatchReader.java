package dev.quarry.rocks;

import dev.quarry.kv.Bytes;
import dev.quarry.rocks.cache.Entries;

/** Steps through the records of what {@link BatchBuilder} has made. It is reused. */
final class BatchReader {
  private static final byte[] NOTHING = {};

  final Bytes key = new Bytes();
  private final Bytes value = new Bytes();
  private byte[] batch = NOTHING;
  private int position;
  private byte type;
  private int valueLength;

  void open(byte[] serialized) {
    batch = serialized;
    position = BatchBuilder.HEADER_LENGTH;
  }

  boolean next() {
    if (position == batch.length) {
      batch = NOTHING;
      position = 0;
      return false;
    }
    type = batch[position++];
    int keyLength = readLength();
    key.set(batch, position, keyLength);
    position += keyLength;
    valueLength = type == BatchBuilder.DELETE ? 0 : readLength();
    position += valueLength;
    return true;
  }

  private int readLength() {
    int length = 0;
    for (int shift = 0; ; shift += 7) {
      byte part = batch[position++];
      length |= (part & 0x7F) << shift;
      if (part >= 0) {
        return length;
      }
    }
  }

  boolean dropsRange() {
    return type == BatchBuilder.DELETE_RANGE;
  }

  Entries.Kind kind() {
    return switch (type) {
      case BatchBuilder.PUT -> Entries.Kind.VALUE;
      case BatchBuilder.DELETE -> Entries.Kind.DELETED;
      default -> Entries.Kind.UNKNOWN;
    };
  }

  Bytes value() {
    value.set(batch, position - valueLength, valueLength);
    return value;
  }
}
