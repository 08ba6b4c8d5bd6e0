package dev.quarry.operators.spill;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.eval.Evaluator;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.SelectedChunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the order of their arrival, as pages that are in memory or in a workspace's file. Its
 * owner decides when to spill. Once it is filled, any number of threads may read it.
 */
public final class RowStore {
  /** Wide rows end a page early. */
  private static final long PAGE_BYTES = 256 << 10;

  private final List<SqlType> types;
  private final Workspace workspace;
  private final List<Page> pages = new ArrayList<>();

  /** The rows of the last page, while it takes more. */
  private @Nullable ColumnChunk filling;

  private @Nullable SelectedChunk part;
  private int spilledPages;
  private long size;
  private long fullPageBytes;
  private long spilledBytes;

  private static final class Page {
    final long firstRow;
    @Nullable ColumnChunk rows;
    long offset;
    int length;

    Page(long firstRow, ColumnChunk rows) {
      this.firstRow = firstRow;
      this.rows = rows;
    }
  }

  public RowStore(List<SqlType> types, Workspace workspace) {
    this.types = types;
    this.workspace = workspace;
  }

  public long size() {
    return size;
  }

  int pageCount() {
    return pages.size();
  }

  public long memoryBytes() {
    return fullPageBytes + (filling == null ? 0 : filling.retainedBytes());
  }

  /** Roughly what all rows would take in memory. */
  public long totalBytes() {
    return memoryBytes() + spilledBytes;
  }

  /** Copies the rows of a chunk that starts with columns of the store's types. */
  public void append(Chunk chunk) {
    for (int done = 0; done < chunk.size(); ) {
      ColumnChunk page = pageWithRoom();
      int count = Math.min(chunk.size() - done, workspace.rowsPerPage() - page.size());
      page.appendAll(count == chunk.size() ? chunk : part().selectRange(chunk, done, count));
      done += count;
      size += count;
    }
  }

  /** Copies the first {@code count} listed rows. */
  public void append(Chunk chunk, int[] rows, int count) {
    for (int done = 0; done < count; ) {
      ColumnChunk page = pageWithRoom();
      int taken = Math.min(count - done, workspace.rowsPerPage() - page.size());
      page.appendRows(
          chunk, done == 0 ? rows : Arrays.copyOfRange(rows, done, done + taken), taken);
      done += taken;
      size += taken;
    }
  }

  /** For a store that has its workspace to itself: appends, and spills if memory is short. */
  public void appendWithinBudget(Chunk chunk) {
    append(chunk);
    if (workspace.hasSpilled() || !workspace.fits(memoryBytes(), size)) {
      spill();
      workspace.releaseMemory();
    }
  }

  private SelectedChunk part() {
    if (part == null) {
      part = new SelectedChunk(types);
    }
    return part;
  }

  private ColumnChunk pageWithRoom() {
    ColumnChunk last = filling;
    if (last != null
        && last.size() < workspace.rowsPerPage()
        && last.retainedBytes() < PAGE_BYTES) {
      return last;
    }
    ColumnChunk page = new ColumnChunk(types);
    if (last != null) {
      fullPageBytes += last.retainedBytes();
      for (int column = 0; column < page.width(); column++) {
        page.column(column).makeRoomLike(last.column(column));
      }
    }
    pages.add(new Page(size, page));
    filling = page;
    return page;
  }

  /** Moves all rows that are in memory to the file. */
  public void spill() {
    for (; spilledPages < pages.size(); spilledPages++) {
      Page page = pages.get(spilledPages);
      ByteBuffer bytes = PageCodec.encode(requireNonNull(page.rows));
      page.length = bytes.remaining();
      page.offset = workspace.file().append(bytes);
      page.rows = null;
      spilledBytes += page.length;
    }
    filling = null;
    fullPageBytes = 0;
  }

  /** Forgets all rows. Their room in the file and in the budget goes only with the workspace. */
  public void clear() {
    pages.clear();
    filling = null;
    part = null;
    spilledPages = 0;
    size = 0;
    fullPageBytes = 0;
    spilledBytes = 0;
  }

  public Cursor newCursor() {
    return new Cursor();
  }

  /** A place in the rows. Moving it is cheap within two pages. */
  public final class Cursor {
    private Chunk page = Evaluator.ONE_ROW;
    private long first;
    private long end;
    private @Nullable Loaded newer;
    private @Nullable Loaded older;

    private Cursor() {}

    /** Returns the row's position in {@link #page}. */
    public int moveTo(long row) {
      if (row < first || row >= end) {
        turnTo(pageOf(row));
      }
      return (int) (row - first);
    }

    /** Valid until the cursor moves on to another page. */
    public Chunk page() {
      return page;
    }

    void turnTo(int number) {
      workspace.context().checkCancelled();
      Page wanted = pages.get(number);
      first = wanted.firstRow;
      end = number + 1 < pages.size() ? pages.get(number + 1).firstRow : size;
      page = wanted.rows != null ? wanted.rows : load(wanted);
    }

    private Chunk load(Page wanted) {
      Loaded loaded = older != null ? older : new Loaded(types);
      older = newer;
      newer = loaded;
      if (loaded.page != wanted) {
        ByteBuffer bytes = PageCodec.allocate(wanted.length);
        workspace.file().read(wanted.offset, bytes);
        PageCodec.decode(bytes.flip(), (int) (end - first), loaded.rows);
        loaded.page = wanted;
      }
      return loaded.rows;
    }
  }

  /** A page that has been read back. */
  private static final class Loaded {
    final ColumnChunk rows;
    @Nullable Page page;

    Loaded(List<SqlType> types) {
      rows = new ColumnChunk(types);
    }
  }

  private int pageOf(long row) {
    int low = 0;
    int high = pages.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (pages.get(middle).firstRow <= row) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
