package dev.quarry.coprocessor.columns;

import static java.util.Objects.requireNonNull;

import dev.quarry.operators.join.KeySet;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.LazyChunk;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of the neighbouring rows of a segment. It decodes only the columns and rows that are asked
 * for. Unlike other chunks it lets its reader drop rows, by tests on the packed values, and then
 * take the rest a page at a time.
 */
public final class SegmentWindow extends LazyChunk {
  /**
   * Of fewer rows than one in so many, it is cheaper to unpack just those than to test all for
   * bounds.
   */
  private static final int SPARSE = 16;

  private final int[] storedPositions;
  private final Marks marks = new Marks();
  private @Nullable Segment segment;

  /** The marks that it shows. */
  private int from;

  private int to;

  /** Where the next page starts. */
  private int paged;

  /** The marked rows, once they have been asked for. */
  private int[] shown = {};

  private boolean listed;
  private int[] composed = {};

  SegmentWindow(int[] storedPositions, List<SqlType> types) {
    super(types);
    this.storedPositions = storedPositions;
  }

  void show(Segment source, int first, int end) {
    segment = source;
    from = 0;
    to = end - first;
    paged = 0;
    marks.markAll(first, to);
    resize(to);
  }

  void hide(int segmentRow) {
    marks.unmark(segmentRow);
    resize(size() - 1);
  }

  void forget() {
    segment = null;
  }

  private void resize(int rows) {
    listed = false;
    invalidate(rows);
  }

  /** Drops the rows whose value is not in the set, if that pays. Returns whether it has. */
  public boolean sift(int column, KeySet set) {
    if (size() * (set.bitmap() == null ? SPARSE : SPARSE * SPARSE) < marks.rows()
        || marks.first % Marks.BLOCK != 0
        || !(encoded(column) instanceof PackedColumn packed && packed.canSift())) {
      return false;
    }
    packed.sift(set, marks);
    resize(marks.count());
    return true;
  }

  /** Shows the next chunk's worth of the rows that are left, and returns whether there are any. */
  public boolean nextPage() {
    from = paged;
    int count = 0;
    for (; paged < marks.rows() && count <= CAPACITY - Long.SIZE; paged += Long.SIZE) {
      count += marks.countInWord(paged);
    }
    to = Math.min(paged, marks.rows());
    resize(count);
    return count > 0;
  }

  private EncodedColumn encoded(int column) {
    return requireNonNull(segment).column(storedPositions[column]);
  }

  private int[] shown() {
    if (!listed) {
      listed = true;
      shown = Capacities.atLeast(shown, size() + 4);
      marks.listRows(from, to, shown);
    }
    return shown;
  }

  @Override
  protected void load(int column, Vector target) {
    if (size() == to - from) {
      encoded(column).decode(marks.first + from, size(), target);
    } else {
      encoded(column).gather(0, shown(), size(), target);
    }
  }

  @Override
  public void gather(int column, int[] rows, int count, Vector target) {
    if (isLoaded(column)) {
      super.gather(column, rows, count, target);
    } else if (size() == to - from) {
      encoded(column).gather(marks.first + from, rows, count, target);
    } else {
      composed = Capacities.atLeast(composed, count);
      int[] all = shown();
      int[] chosen = composed;
      for (int i = 0; i < count; i++) {
        chosen[i] = all[rows[i]];
      }
      encoded(column).gather(0, chosen, count, target);
    }
  }
}
