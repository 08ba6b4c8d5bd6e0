package dev.quarry.kv.buffer;

import dev.quarry.kv.Bytes;

/** Visits the writes to a range of keys in order, showing the newest visible write to each. */
public abstract class EntryScan {
  /** The length that stands for the value of a deletion. */
  static final int DELETION = -1;

  Bytes key = new Bytes();
  Bytes value = new Bytes();
  boolean deletion;

  /** Moves to the next key, and returns whether there was one. */
  public abstract boolean next();

  public final Bytes key() {
    return key;
  }

  public final Bytes value() {
    return value;
  }

  public final boolean isDeletion() {
    return deletion;
  }

  final void setValue(byte[] data, int start, int length) {
    deletion = length == DELETION;
    value.set(data, start, Math.max(0, length));
  }

  /** Shows another scan's current entry, without copying it. */
  final void show(EntryScan source) {
    key = source.key;
    value = source.value;
    deletion = source.deletion;
  }
}
