package dev.quarry.kv.buffer;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Shows the writes in a buffer over the entries of another cursor. */
public final class OverlayCursor implements Cursor {
  private final Cursor base;
  private final WriteBuffer buffer;
  private final LongSupplier visibleMark;
  private final Bytes writtenValue = new Bytes();
  private WriteBuffer.@Nullable BufferScan writes;
  private boolean backward;
  private Side baseSide = Side.ENDED;
  private Side writeSide = Side.ENDED;
  private Bytes key;
  private Bytes value;
  private boolean showsBase;

  /** Each side moves only when it must, since moving the base may take a lock. */
  private enum Side {
    CONSUMED,
    READY,
    ENDED
  }

  /**
   * @param visibleMark gives the mark to read the buffer at, when a read starts
   */
  public OverlayCursor(Cursor base, WriteBuffer buffer, LongSupplier visibleMark) {
    this.base = base;
    this.buffer = buffer;
    this.visibleMark = visibleMark;
    key = base.key();
    value = base.value();
  }

  @Override
  public boolean get(byte[] wanted, int keyLength) {
    baseSide = Side.ENDED;
    writeSide = Side.ENDED;
    long mark = visibleMark.getAsLong();
    Lookup written =
        mark == 0 ? Lookup.UNWRITTEN : buffer.get(wanted, keyLength, mark, writtenValue);
    showsBase = written == Lookup.UNWRITTEN;
    if (!showsBase) {
      value = writtenValue;
      return written == Lookup.FOUND;
    }
    boolean found = base.get(wanted, keyLength);
    value = base.value();
    return found;
  }

  @Override
  public void seek(byte[] low, int lowLength, byte[] high, int highLength, boolean isBackward) {
    backward = isBackward;
    long mark = visibleMark.getAsLong();
    writeSide = Side.ENDED;
    if (mark > 0) {
      if (writes == null) {
        writes = buffer.new BufferScan();
      }
      writes.seek(low, lowLength, high, highLength, backward, mark);
      writeSide = Side.CONSUMED;
    }
    base.seek(low, lowLength, high, highLength, backward);
    baseSide = Side.CONSUMED;
  }

  @Override
  public boolean next() {
    showsBase = false;
    while (true) {
      if (baseSide == Side.CONSUMED) {
        baseSide = base.next() ? Side.READY : Side.ENDED;
      }
      if (writeSide == Side.CONSUMED) {
        writeSide = requireNonNull(writes).next() ? Side.READY : Side.ENDED;
      }
      if (writeSide == Side.ENDED) {
        return baseSide == Side.READY && showBase();
      }
      EntryScan write = requireNonNull(writes);
      if (baseSide == Side.READY) {
        int order = base.key().compareTo(write.key);
        if (order == 0) {
          baseSide = Side.CONSUMED;
        } else if ((order < 0) != backward) {
          return showBase();
        }
      }
      writeSide = Side.CONSUMED;
      if (!write.deletion) {
        key = write.key;
        value = write.value;
        return true;
      }
    }
  }

  private boolean showBase() {
    showsBase = true;
    value = base.value();
    baseSide = Side.CONSUMED;
    return true;
  }

  @Override
  public boolean readsInBatches() {
    return base.readsInBatches();
  }

  @Override
  public void expect(List<byte[]> keys) {
    base.expect(keys);
  }

  @Override
  public boolean lacksLock() {
    return showsBase && base.lacksLock();
  }

  @Override
  public void unlock() {
    if (showsBase) {
      base.unlock();
    }
  }

  @Override
  public Bytes key() {
    return showsBase ? base.key() : key;
  }

  @Override
  public Bytes value() {
    return value;
  }

  @Override
  public void close() {
    baseSide = Side.ENDED;
    writeSide = Side.ENDED;
    base.close();
  }
}
