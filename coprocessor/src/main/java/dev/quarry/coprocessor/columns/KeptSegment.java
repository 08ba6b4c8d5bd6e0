package dev.quarry.coprocessor.columns;

import dev.quarry.coprocessor.columns.Saved.SegmentRecord;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A tile's base segment. Each of its columns is in memory, in its file, or both. Its lock is never
 * held while a file is used, since commits take it.
 */
final class KeptSegment implements ColumnBounds {
  private static final long NEVER = Long.MIN_VALUE;

  private final Shelf shelf;
  private final int size;
  private final long[] mins;
  private final long[] maxes;

  /** The columns whose memory is reserved. That is all of them while there is no file. */
  private final @Nullable EncodedColumn[] held;

  private final long[] lastRead;
  private @Nullable SegmentRecord file;
  private boolean gone;

  /** Takes over the reservation of the segment's memory. */
  KeptSegment(Shelf shelf, Segment segment) {
    this(shelf, segment.size(), segment.width());
    Arrays.setAll(held, segment::column);
    Arrays.setAll(mins, i -> segment.column(i).min());
    Arrays.setAll(maxes, i -> segment.column(i).max());
  }

  KeptSegment(Shelf shelf, SegmentRecord saved) {
    this(shelf, saved.getRows(), saved.getColumnsCount());
    file = saved;
    Arrays.setAll(mins, i -> saved.getColumns(i).getMin());
    Arrays.setAll(maxes, i -> saved.getColumns(i).getMax());
  }

  private KeptSegment(Shelf shelf, int size, int width) {
    this.shelf = shelf;
    this.size = size;
    mins = new long[width];
    maxes = new long[width];
    held = new EncodedColumn[width];
    lastRead = new long[width];
    Arrays.fill(lastRead, NEVER);
  }

  int size() {
    return size;
  }

  @Override
  public boolean mayHoldBetween(int storedPosition, long low, long high) {
    return Math.max(low, mins[storedPosition]) <= Math.min(high, maxes[storedPosition]);
  }

  /** Whether it has been dropped, as it also is when its file turns out to be damaged. */
  synchronized boolean isGone() {
    return gone;
  }

  /** A segment with some of the columns, or null if this one is gone. */
  @Nullable Segment read(int[] storedPositions, boolean withKeys) {
    @Nullable EncodedColumn[] columns = new EncodedColumn[held.length];
    long now = System.nanoTime();
    for (int i = 0; i < storedPositions.length + (withKeys ? 1 : 0); i++) {
      int position = i < storedPositions.length ? storedPositions[i] : held.length - 1;
      columns[position] = column(position, now);
      if (columns[position] == null) {
        return null;
      }
    }
    return new Segment(size, columns);
  }

  private @Nullable EncodedColumn column(int position, long now) {
    SegmentRecord source;
    synchronized (this) {
      lastRead[position] = now;
      source = file;
      if (held[position] != null || source == null) {
        return held[position];
      }
    }
    EncodedColumn column = shelf.files.read(source, position);
    if (column == null) {
      drop();
    } else if (shelf.reserve(column.retainedBytes()) && !hold(position, column)) {
      shelf.memory.release(column.retainedBytes());
    }
    return column;
  }

  private synchronized boolean hold(int position, EncodedColumn column) {
    if (gone || held[position] != null) {
      return false;
    }
    held[position] = column;
    return true;
  }

  /** Writes the file unless there is one. Returns it, or null if that has failed. */
  @Nullable SegmentRecord save() {
    Segment whole;
    synchronized (this) {
      if (gone || file != null) {
        return file;
      }
      whole = new Segment(size, held.clone());
    }
    SegmentRecord written = shelf.files.write(whole);
    synchronized (this) {
      if (!gone && file == null) {
        file = written;
      } else if (written != null) {
        shelf.files.delete(written);
      }
      return file;
    }
  }

  /** Leaves to the file the columns that have not been read since then. */
  void shed(long nanoTime) {
    if (holdsIdleColumn(nanoTime) && save() != null) {
      synchronized (this) {
        for (int position = 0; position < held.length; position++) {
          if (isIdle(position, nanoTime)) {
            release(position);
          }
        }
      }
    }
  }

  private synchronized boolean holdsIdleColumn(long nanoTime) {
    for (int position = 0; position < held.length; position++) {
      if (held[position] != null && isIdle(position, nanoTime)) {
        return true;
      }
    }
    return false;
  }

  private boolean isIdle(int position, long nanoTime) {
    return lastRead[position] == NEVER || lastRead[position] - nanoTime < 0;
  }

  private void release(int position) {
    EncodedColumn column = held[position];
    held[position] = null;
    shelf.memory.release(column == null ? 0 : column.retainedBytes());
  }

  /** Frees its memory and its file. A scan that has not yet read it must then read the rows. */
  synchronized void drop() {
    gone = true;
    for (int position = 0; position < held.length; position++) {
      release(position);
    }
    if (file != null) {
      shelf.files.delete(file);
      file = null;
    }
    shelf.remove(this);
  }
}
