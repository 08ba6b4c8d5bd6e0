package dev.quarry.coprocessor.columns;

import static java.util.Objects.requireNonNull;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LazyChunk;
import dev.quarry.types.vector.Vector;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a segment as chunks, decoding only the columns and rows that are asked for. */
public final class SegmentReader {
  private final int[] storedPositions;
  private final Window window;
  private @Nullable MaskedSegment current;
  private int position;

  /** Reads the columns at those positions among a table's stored columns. */
  public SegmentReader(int[] storedPositions, List<SqlType> types) {
    this.storedPositions = storedPositions;
    window = new Window(types);
  }

  public void start(MaskedSegment segment) {
    current = segment;
    position = 0;
  }

  public void stop() {
    current = null;
  }

  public @Nullable Chunk next(int wanted) {
    while (current != null && position < current.segment().size()) {
      int first = position;
      position = Math.min(first + Math.min(wanted, Chunk.CAPACITY), current.segment().size());
      window.show(current.masked(), first, position);
      if (window.size() > 0) {
        return window;
      }
    }
    return null;
  }

  private final class Window extends LazyChunk {
    /** The segment's rows that the window shows, unless they are all from {@code first} on. */
    private int[] shown = {};

    private int[] composed = {};
    private boolean contiguous;
    private int first;

    Window(List<SqlType> types) {
      super(types);
    }

    void show(BitSet masked, int from, int end) {
      first = from;
      int gap = masked.nextSetBit(from);
      contiguous = gap < 0 || gap >= end;
      int count = contiguous ? end - from : 0;
      shown = Capacities.atLeast(shown, end - from - count);
      for (int row = from; !contiguous && row < end; row++) {
        if (row == gap) {
          gap = masked.nextSetBit(row + 1);
        } else {
          shown[count++] = row;
        }
      }
      invalidate(count);
    }

    private EncodedColumn encoded(int column) {
      return requireNonNull(current).segment().column(storedPositions[column]);
    }

    @Override
    protected void load(int column, Vector target) {
      if (contiguous) {
        encoded(column).decode(first, size(), target);
      } else {
        encoded(column).gather(0, shown, size(), target);
      }
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector target) {
      if (isLoaded(column)) {
        super.gather(column, rows, count, target);
      } else if (contiguous) {
        encoded(column).gather(first, rows, count, target);
      } else {
        composed = Capacities.atLeast(composed, count);
        for (int i = 0; i < count; i++) {
          composed[i] = shown[rows[i]];
        }
        encoded(column).gather(0, composed, count, target);
      }
    }
  }
}
